// Stopping at a point. A search is too coarse for that, so its last steps are made by trial.
#ifndef ACTLI_PLAYTEST_STOPPING_H
#define ACTLI_PLAYTEST_STOPPING_H

#include "explorer.h"

enum { COAST_TICKS = 90 }; ///< The longest that an actor may take to come to rest.

/// Whether a trial is at a point, and stays there when it lets go of everything. It runs the trial
/// on.
bool actli_has_stopped_at(explorer *self, const target *point, actli_trial *trial);

/// Whether a trial can come to rest at a point. With `may_nudge` it may first walk a few steps,
/// which `nudge` gets.
bool actli_can_stop_at(explorer *self, const target *point, const actli_trial *from, bool may_nudge,
                       nav_step *nudge);

#endif
