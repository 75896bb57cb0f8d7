#include "runtime/part.h"
#include "runtime/runtime.h"

const actli_part *const actli_parts[] = {
    // Hits land before anything else reacts to the tick.
    &actli_combat_part,

    // Brains choose what a character wants,
    &actli_brains_part,

    // a scene overrules them,
    &actli_script_part,

    // and navigation turns the far targets of both into intents.
    &actli_navigation_part,

    NULL,
};
