// Keeps durations at their length in seconds when a moveset has another tick rate than their
// source.
#ifndef ACTLI_MERGE_RATE_H
#define ACTLI_MERGE_RATE_H

#include "moveset/builder.h"

/// Replaces `builder->parent` by a copy at the new moveset's rate, if theirs differ.
void actli_retime_parent(actli_builder *builder);

/// A scratch copy of stock defaults, which are written for ACTL_DEFAULT_TICK_RATE.
const actl_param *actli_retime_defaults(actli_builder *builder, const actl_param *params,
                                        size_t count);

#endif
