// Actors that are attached to others.
#include "runtime.h"

uint32_t actli_carry_depth(const actl_stage *stage, uint32_t slot) {
    uint32_t depth = 0;
    for (int32_t under = actli_stage_slot(stage, stage->actors[slot].carrier);
         under >= 0 && depth <= ACTL_MAX_CARRY_DEPTH;
         under = actli_stage_slot(stage, stage->actors[under].carrier)) {
        depth++;
    }
    return depth;
}
