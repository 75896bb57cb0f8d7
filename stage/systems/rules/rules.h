// The stock rules of a game: what sensors do, when actors die and respawn, and the crowd. This
// folder sees only the public headers, so a game can copy it and change it.
#ifndef ACTLI_RULES_H
#define ACTLI_RULES_H

#include <actionctl/system.h>

// sensors.c

/// The roles whose sensors act on an actor that merely stays in them, as bits.
enum { ACTLI_RULES_WATCHED_ROLES = 1 << ACTL_ROLE_SPRING | 1 << ACTL_ROLE_HAZARD };

void actli_rules_moved(const actl_system_context *context, const actl_stage_move *move);
uint32_t actli_rules_predict(const actl_system_context *context, const actl_stage_move *move);

// death.c

void actli_rules_check_health(const actl_system_context *context);
void actli_rules_begin_tick(const actl_system_context *context);
void actli_rules_end_tick(const actl_system_context *context);

// crowd.c

extern const actl_system_desc actli_crowd_system;

#endif
