
#include "runtime/system.h"

const actli_system *const actli_systems[] = {
    // Hits land before anything else reacts to the tick.
    &actli_combat_system,

    // Brains choose what a character wants,
    &actli_brains_system,

    // a scene overrules them,
    &actli_script_system,

    // and navigation turns the far targets of both into intents.
    &actli_navigation_system,

    NULL,
};
