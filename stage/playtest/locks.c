// Finds the locks that can be spent before their keys are found. A death does not bring a lock
// back, so unlike the traps of traps.c, these are not escaped by dying.
#include "systems/shared.h"
#include "traps.h"

enum { SETTLE_TICKS = 3 };

void actli_note_lock_visits(explorer *self) {
    trap_finder *finder = self->user;
    for (size_t i = 0; i < self->visits.count; i++) {
        const visit_record *record = &self->visits.items[i];
        const target *visited = &self->targets.items[record->target];
        if (visited->role == ACTL_ROLE_GOAL && !record->failed) {
            // Nothing is a trap once the game has been won.
            return;
        }
        const uint64_t key =
            actli_hash_word(actli_hash_word(ACTLI_HASH_SEED, record->target), self->postponed);
        if (record->failed || !visited->is_lock ||
            !index_set_add(&finder->lock_orders, &self->arena, key)) {
            continue;
        }
        // A prompt is used after it has been visited.
        const size_t ticks = visited->on_entry ? record->ticks : self->way.count;
        const way_input *way = actli_arena_copy(&self->arena, self->way.items, ticks, sizeof *way);
        if (way) {
            ACTLI_APPEND(&self->arena, &finder->lock_visits,
                         (lock_visit){record->target, record->ticks, way, ticks});
        }
    }
}

/// Plays a visit again. False if the lock has opened something, or has led out of its room.
static bool spend_in_vain(explorer *self, const lock_visit *visit) {
    actli_bookmark_return(self, &self->start);
    uint64_t terrain = 0;
    for (size_t tick = 0; tick < visit->way_ticks; tick++) {
        if (tick + 1 == visit->arrival) {
            actli_explorer_scan(self);
            terrain = self->terrain;
        }
        actli_explorer_play(self, visit->way[tick]);
    }
    actli_explorer_idle(self, SETTLE_TICKS);
    return actli_explorer_await_control(self, true) && actli_explorer_prepare(self) &&
           self->terrain == terrain && self->room == self->targets.items[visit->lock].room;
}

/// Whether it finds a way to a goal, with or without dying first. It leaves the stage as it was.
static bool can_win(explorer *self) {
    objective win = *actli_escape_objective();
    win.accepts_death = false;
    bookmark start = {0};
    actli_bookmark_set(self, &start);
    bool won = false;
    if (actli_explore(self, actli_escape_objective())) {
        won = actli_has_won(self) || actli_explore(self, &win);
        actli_bookmark_return(self, &start);
        // The death may itself have lost the game. That is rare, so coarse searches will do.
        win.max_resolution = 0;
        won = won || actli_explore(self, &win);
    }
    actli_bookmark_return(self, &start);
    actli_bookmark_free(self, &start);
    return won;
}

/// Whether it could win if a lock had not been spent, which shows that the lock is to blame.
static bool can_win_with_lock_back(explorer *self, uint32_t lock) {
    bookmark spent = {0};
    actli_bookmark_set(self, &spent);
    actli_script_rearm_trigger(self->stage, (size_t)self->targets.items[lock].object);
    self->targets.items[lock].repeatable = true;
    const bool won = can_win(self);
    self->targets.items[lock].repeatable = false;
    actli_bookmark_return(self, &spent);
    actli_bookmark_free(self, &spent);
    return won;
}

static bool is_reported(const trap_finder *finder, uint32_t lock) {
    for (size_t i = 0; i < finder->traps.count; i++) {
        if (finder->traps.items[i].lock == (int32_t)lock) {
            return true;
        }
    }
    return false;
}

void actli_find_spent_locks(explorer *self, uint64_t ticks) {
    trap_finder *finder = self->user;
    const uint64_t end = self->simulator.ticks + ticks;
    index_map tried = {0};
    for (size_t i = 0; i < finder->lock_visits.count && self->simulator.ticks < end &&
                       actli_explorer_may_go_on(self);
         i++) {
        const lock_visit *visit = &finder->lock_visits.items[i];
        if (is_reported(finder, visit->lock) || !spend_in_vain(self, visit)) {
            continue;
        }
        const uint64_t state = actli_hash_word(actli_explorer_story(self), visit->lock);
        if (index_set_add(&tried, &self->arena, state) && !can_win(self) &&
            actli_explorer_may_go_on(self) && can_win_with_lock_back(self, visit->lock)) {
            actli_add_trap_here(self, (int32_t)visit->lock);
        }
    }
}
