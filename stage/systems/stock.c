// The systems that every stage has, in the order in which their hooks run.
#include "rules/rules.h"
#include "runtime/system.h"

extern const actli_system actli_combat_system, actli_brains_system, actli_script_system;
extern const actli_system actli_navigation_system;

const actli_system *const actli_stock_systems[] = {
    &actli_combat_system,     // Hits land before anything else reacts to the tick.
    &actli_brains_system,     // Brains choose what a character wants.
    &actli_script_system,     // A scene overrules them.
    &actli_navigation_system, // Routes turn the far targets of both into intents.
    NULL,
};

void actli_default_systems(actl_system_desc systems[ACTLI_DEFAULT_SYSTEMS]) {
    systems[0] = actli_crowd_system;
    systems[1] = actl_stock_rules(NULL); // Last, so that deaths follow all of a tick's damage.
}

uint32_t actli_watched_roles(const actl_system_desc *system) {
    if (system->moved == actli_rules_moved && system->predict == actli_rules_predict) {
        return ACTLI_RULES_WATCHED_ROLES;
    }
    return system->moved != NULL || system->predict != NULL ? ACTLI_ALL_ROLES : 0;
}
