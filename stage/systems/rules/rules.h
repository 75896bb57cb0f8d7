// The stock rules of a game: what sensors do, when actors die and respawn, and the crowd.
#ifndef ACTLI_RULES_H
#define ACTLI_RULES_H

#include "runtime/system.h"

extern const actli_system actli_rules_system, actli_crowd_system;

/// The hook `moved`: sets off springs, hazards, triggers, pickups, checkpoints and goals.
void actli_rules_moved(void *self, actl_stage *stage, uint32_t slot,
                       const actl_move_result *result);

/// The hook `predict`: the same for a trial, which takes nothing and gives no events.
unsigned actli_rules_predict(const actl_stage *stage, actli_trial *trial,
                             const actl_move_result *result);

#endif
