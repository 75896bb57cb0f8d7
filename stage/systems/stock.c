// The systems that every stage has, in the order in which their hooks run.
#include "runtime/system.h"

extern const actli_system actli_crowd_system, actli_combat_system, actli_brains_system,
    actli_script_system, actli_navigation_system, actli_rules_system;

const actli_system *const actli_stock_systems[] = {
    &actli_crowd_system,      // The crowd is there before a scenario starts.
    &actli_combat_system,     // Hits land before anything else reacts to the tick.
    &actli_brains_system,     // Brains choose what a character wants.
    &actli_script_system,     // A scene overrules them.
    &actli_navigation_system, // Routes turn the far targets of both into intents.
    &actli_rules_system,      // Whoever all that has left without health dies.
    NULL,
};
