#include "priorities.h"

static const float break_in_metres = 8; ///< From a breakable solid to what it may hide.

/// From a target to the nearest destination in the room, or to the nearest that is not in sight.
static float distance_to_destination(const explorer *self, const target *from, bool unseen) {
    float least = INFINITY;
    for (size_t i = 0; i < self->targets.count; i++) {
        const target *other = &self->targets.items[i];
        if (other->present && is_destination(self, other) &&
            !(unseen && other->survey == self->survey)) {
            least = fminf(least, nav_distance_to_box(from->bounds, other->bounds.min));
        }
    }
    return least;
}

static priority priority_of(const explorer *self, const target *candidate, bool fights_first) {
    const target_visits *visits = &candidate->visits;
    const bool stale = candidate->repeatable && visits->progress != self->progress;
    if (!candidate->present || candidate->survey != self->survey ||
        visits->failures >= MAX_FAILURES || is_postponed(self, candidate)) {
        return UNWANTED;
    }
    if (is_destination(self, candidate)) {
        if (!self->objective->collects) {
            return DESTINATION;
        }
        // A goal may start a scene that ends the game.
        return candidate->role == ACTL_ROLE_GOAL ? LAST_GOAL : FRESH;
    }
    if (candidate->avoided && !visits->count) {
        return self->objective->may_enter_avoided ? AVOIDED : UNWANTED;
    }
    switch (candidate->kind) {
    case TARGET_SENSOR:
    case TARGET_PROMPT:
        if (!visits->count && candidate->role != ACTL_ROLE_GOAL) {
            return FRESH;
        }
        return stale && visits->count < MAX_VISITS ? REPEAT : UNWANTED;
    case TARGET_DOOR:
    case TARGET_CROSSING:
        if (!self->entered_at[candidate->next_room] ||
            (candidate->kind == TARGET_DOOR && !visits->count)) {
            return NEW_ROOM;
        }
        return !visits->count || stale || !visits->repeats ? KNOWN_ROOM : UNWANTED;
    case TARGET_OPPONENT:
    case TARGET_BREAKABLE:
        if (visits->count > 0 && visits->progress == self->progress) {
            return UNWANTED;
        }
        if (candidate->kind == TARGET_BREAKABLE &&
            distance_to_destination(self, candidate, true) < break_in_metres) {
            return BREAK_IN;
        }
        return fights_first ? FIGHT : LATE_FIGHT;
    default:
        return UNWANTED;
    }
}

/// Orders the targets of one priority. The lower comes first.
static float precedence_of(const explorer *self, const target *candidate, priority level) {
    if (level == KNOWN_ROOM) {
        return (float)self->entered_at[candidate->next_room];
    }
    if (level == AVOIDED || level == BREAK_IN) {
        return distance_to_destination(self, candidate, level == BREAK_IN);
    }
    return 0;
}

static uint32_t rank_of(const explorer *self, const target *candidate, bool fights_first) {
    const priority level = priority_of(self, candidate, fights_first);
    if (level == DESTINATION) {
        return UINT32_MAX;
    }
    const bool missed = level != UNWANTED && !candidate->visits.count;
    return level + (missed ? candidate->misses * PRIORITY_COUNT : 0);
}

priority actli_explorer_choose(explorer *self, bool fights_first) {
    uint32_t best_rank = 0;
    float best_precedence = 0;
    priority best = UNWANTED;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < self->targets.count; i++) {
            target *candidate = &self->targets.items[i];
            const uint32_t rank = rank_of(self, candidate, fights_first);
            const priority level = priority_of(self, candidate, fights_first);
            const float precedence = precedence_of(self, candidate, level);
            if (rank > best_rank || (rank == best_rank && precedence < best_precedence)) {
                best_rank = rank;
                best_precedence = precedence;
                best = level;
            }
            candidate->wanted = rank > 0 && rank == best_rank && precedence == best_precedence;
        }
    }
    return best;
}
