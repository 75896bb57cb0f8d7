#include "traps.h"

enum {
    ESCAPE_RESOLUTION = 3,
    ESCAPE_SEARCH_TICKS = 1000000,
    ESCAPE_REORDER_TICKS = 4000000,
    MAX_FOOTING_RESOLUTION = 2
};

static const float cell_metres = 0.5F;
static const float same_trap_metres = 2;

static uint64_t cell_key(uint64_t seed, actl_vec2 feet) {
    return actli_cell_key(seed, feet, cell_metres);
}

/// Gives a fate to a footing that has none, and to all without one that lead to it.
static void settle(explorer *self, int32_t index, footing_fate fate) {
    trap_finder *finder = self->user;
    if (finder->footings.items[index].fate != FATE_UNKNOWN) {
        return;
    }
    finder->footings.items[index].fate = fate;
    ACTLI_APPEND(&self->arena, &finder->pending, index);
    while (finder->pending.count > 0) {
        const footing *next =
            &finder->footings.items[finder->pending.items[--finder->pending.count]];
        for (int32_t i = next->first_approach; i >= 0; i = finder->approaches.items[i].next) {
            const int32_t from = finder->approaches.items[i].from;
            if (finder->footings.items[from].fate == FATE_UNKNOWN) {
                finder->footings.items[from].fate = fate;
                ACTLI_APPEND(&self->arena, &finder->pending, from);
            }
        }
    }
}

/// -1 if there is no memory.
static int32_t find_footing(explorer *self, const actli_trial *trial) {
    trap_finder *finder = self->user;
    const actl_vec2 feet = trial->motion.body.position;
    const uint64_t key = cell_key(self->ground, feet);
    const int32_t index = index_map_find(&finder->footing_indexes, key);
    if (index >= 0) {
        return index;
    }
    const bool is_first = index_set_add(&finder->cells, &self->arena, cell_key(self->room, feet));
    const bool added =
        ACTLI_APPEND(&self->arena, &finder->footings,
                     (footing){feet, self->room, trial->tick, -1, FATE_UNKNOWN, is_first}) &&
        index_map_add(&finder->footing_indexes, &self->arena, key,
                      (int32_t)finder->footings.count - 1);
    return added ? (int32_t)finder->footings.count - 1 : -1;
}

static void add_approach(explorer *self, int32_t from, int32_t to) {
    trap_finder *finder = self->user;
    footing *end = &finder->footings.items[to];
    finder->met_doomed |= end->fate == FATE_DOOMED;
    if (end->fate == FATE_ESCAPES) {
        settle(self, from, FATE_ESCAPES);
        return;
    }
    for (int32_t i = end->first_approach; i >= 0; i = finder->approaches.items[i].next) {
        if (finder->approaches.items[i].from == from) {
            return;
        }
    }
    if (ACTLI_APPEND(&self->arena, &finder->approaches, (approach){from, end->first_approach})) {
        end->first_approach = (int32_t)finder->approaches.count - 1;
    }
}

static bool is_home(const explorer *self, const actli_trial *trial) {
    const trap_finder *finder = self->user;
    const target *home = finder->home >= 0 ? &self->targets.items[finder->home] : NULL;
    return home && home->present && actli_target_is_touched(home, trial);
}

/// Follows each path of a search from footing to footing.
static nav_verdict watch(explorer *self, nav_search *search, const actli_trial *trial) {
    const trap_finder *finder = self->user;
    int32_t last = (int32_t)search->current.notes[NOTE_FOOTING] - 1;
    last = last < 0 ? finder->subject : last;
    if (is_supported(&trial->motion.body) && !(search->outcome & NAV_TRIAL_FAILED)) {
        const int32_t here = find_footing(self, trial);
        if (here >= 0 && last >= 0 && here != last) {
            add_approach(self, last, here);
        }
        last = here;
        search->current.notes[NOTE_FOOTING] = (uint32_t)(here + 1);
    }
    if (last >= 0 && (is_deadly(self, search->outcome) || search->outcome & ACTLI_TRIAL_GOAL ||
                      is_home(self, trial))) {
        settle(self, last, FATE_ESCAPES);
    }
    const bool settled =
        finder->subject >= 0 && finder->footings.items[finder->subject].fate != FATE_UNKNOWN;
    if (settled) {
        return NAV_FOUND;
    }
    return last >= 0 && (size_t)last < finder->examined_count ? NAV_PRUNE : NAV_CONTINUE;
}

static void search_and_watch(explorer *self, const actli_trial *from, int32_t subject,
                             uint32_t resolution) {
    ((trap_finder *)self->user)->subject = subject;
    self->watch = watch;
    actli_explorer_search(self, from, resolution);
    self->watch = NULL;
}

/// Looks by trials alone for a way from a footing to one that has a way out.
static void search_from_footing(explorer *self, int32_t index) {
    const trap_finder *finder = self->user;
    const nav_simulator *simulator = &self->simulator;
    for (uint32_t resolution = 0;
         resolution <= 1 && finder->footings.items[index].fate == FATE_UNKNOWN; resolution++) {
        const footing *start = &finder->footings.items[index];
        actli_trial_place(self->stage, simulator->world, simulator->archetype, start->feet,
                          start->tick, self->trial);
        // It has the abilities that the actor has now.
        memcpy(self->trial->controller, actli_stage_controller(self->stage, self->slot),
               actl_controller_size(simulator->moveset));
        search_and_watch(self, self->trial, index, resolution);
    }
}

static bool is_way_out(const explorer *self, const target *candidate) {
    const trap_finder *finder = self->user;
    return finder->home >= 0 ? candidate == &self->targets.items[finder->home]
                             : candidate->role == ACTL_ROLE_GOAL;
}

bool actli_has_won(const explorer *self) {
    for (size_t i = 0; i < self->targets.count; i++) {
        if (self->targets.items[i].role == ACTL_ROLE_GOAL && self->targets.items[i].visits.count) {
            return true;
        }
    }
    return false;
}

void actli_add_trap_here(explorer *self, int32_t lock) {
    trap_finder *finder = self->user;
    const actl_vec2 feet = explorer_body(self)->position;
    trap *same = NULL;
    for (size_t i = 0; i < finder->traps.count && !same; i++) {
        trap *known = &finder->traps.items[i];
        if (known->room == self->room && nav_distance(known->feet, feet) < same_trap_metres &&
            known->lock < 0) {
            same = known;
        }
    }
    if (same && lock < 0) {
        return;
    }
    const trap found = {feet, self->room, (uint32_t)self->way.count, actli_explorer_keep_way(self),
                        lock};
    if (same) {
        // A trap that names its lock says more.
        *same = found;
    } else {
        ACTLI_APPEND(&self->arena, &finder->traps, found);
    }
}

void actli_note_lockout(explorer *self) {
    if (!actli_has_won(self)) {
        actli_add_trap_here(self, -1);
    }
}

const objective *actli_escape_objective(void) {
    static const objective escape = {.is_destination = is_way_out,
                                     .accepts_death = true,
                                     .max_resolution = ESCAPE_RESOLUTION,
                                     .search_ticks = ESCAPE_SEARCH_TICKS,
                                     .finer_gets_more = true,
                                     .reorder_ticks = ESCAPE_REORDER_TICKS};
    return &escape;
}

/// Tries all that it knows to get out from where it is. It leaves the stage anywhere if it does.
static bool is_trapped(explorer *self) {
    return !actli_has_won(self) && !actli_explore(self, actli_escape_objective()) &&
           actli_explorer_may_go_on(self);
}

/// Goes to a footing on the stage itself.
static bool go_to_footing(explorer *self, int32_t index) {
    const trap_finder *finder = self->user;
    const footing place = finder->footings.items[index];
    const target prototype = {.kind = TARGET_FOOTING, .room = place.room, .object = -1};
    target *aim = actli_explorer_target(self, prototype, 0);
    if (!aim) {
        return false;
    }
    aim->bounds = nav_grow((actl_bounds){place.feet, place.feet}, cell_metres / 2);
    actli_explorer_want_only(self, (int32_t)(aim - self->targets.items));
    const uint32_t resolution = self->resolution;
    self->resolution = MAX_FOOTING_RESOLUTION;
    const bool there = actli_explorer_travel(self) >= 0;
    self->resolution = resolution;
    return there;
}

/// Whether a footing was found to be doomed before the terrain last changed.
static bool was_doomed(const explorer *self, size_t index) {
    const trap_finder *finder = self->user;
    const footing *place = &finder->footings.items[index];
    return index_map_find(&finder->doomed_cells, cell_key(place->room, place->feet)) >= 0;
}

static void doom(explorer *self, int32_t index, size_t first) {
    trap_finder *finder = self->user;
    settle(self, index, FATE_DOOMED);
    for (size_t i = first; i < finder->footings.count; i++) {
        const footing *place = &finder->footings.items[i];
        if (place->fate == FATE_DOOMED) {
            index_set_add(&finder->doomed_cells, &self->arena, cell_key(place->room, place->feet));
        }
    }
}

/// Finds the fate of each footing from `first` on. The last to be seen come first, as they are the
/// deepest in any trap.
static void examine_footings(explorer *self, size_t first) {
    trap_finder *finder = self->user;
    const uint32_t ground = self->ground;
    bookmark start = {0};
    actli_bookmark_set(self, &start);
    for (size_t i = finder->footings.count; i > first && actli_explorer_may_go_on(self); i--) {
        const int32_t index = (int32_t)i - 1;
        finder->met_doomed = false;
        search_from_footing(self, index);
        const bool leads_to_trap = finder->met_doomed;
        if (finder->footings.items[index].fate != FATE_UNKNOWN) {
            continue;
        }
        if (was_doomed(self, i - 1)) {
            doom(self, index, first);
        } else if (go_to_footing(self, index) && is_trapped(self)) {
            if (!leads_to_trap) {
                actli_add_trap_here(self, -1);
            }
            doom(self, index, first);
        } else {
            settle(self, index, FATE_ESCAPES);
            ACTLI_APPEND(&self->arena, &finder->lock_ins, (lock_in){index, ground});
        }
        actli_bookmark_return(self, &start);
        actli_explorer_prepare(self);
    }
    actli_bookmark_free(self, &start);
}

/// In another order of keys, a place that had a way out may have none.
static void examine_lock_ins(explorer *self) {
    trap_finder *finder = self->user;
    const uint32_t ground = self->ground;
    bookmark start = {0};
    actli_bookmark_set(self, &start);
    bool trapped = false;
    for (size_t i = 0; i < finder->lock_ins.count && !trapped; i++) {
        if (finder->lock_ins.items[i].ground != ground) {
            continue;
        }
        trapped = go_to_footing(self, finder->lock_ins.items[i].footing) && is_trapped(self);
        if (trapped) {
            actli_add_trap_here(self, -1);
            finder->lock_ins.items[i] = finder->lock_ins.items[--finder->lock_ins.count];
        }
        actli_bookmark_return(self, &start);
        actli_explorer_prepare(self);
    }
    actli_bookmark_free(self, &start);
}

void actli_look_for_traps(explorer *self, bool whole) {
    trap_finder *finder = self->user;
    actli_note_lock_visits(self);
    const actl_body *body = explorer_body(self);
    const bool is_new_place =
        is_supported(body) &&
        index_map_find(&finder->footing_indexes, cell_key(self->ground, body->position)) < 0;
    // A key that is spent brings the story back to where it began, so it is changes that count.
    const uint64_t story = actli_explorer_story(self);
    const bool is_new_story =
        self->postponed && story != finder->story &&
        index_set_add(&finder->changes, &self->arena, actli_hash_word(story, finder->story << 1U));
    finder->story = story;
    if (!whole && !is_new_place && !is_new_story) {
        return;
    }

    // A survey is rough, so a hard jump can lead to where it has not been. Only that is then added.
    const size_t first = finder->footings.count;
    self->survey += whole;
    const uint32_t survey = self->survey;
    if (whole) {
        finder->subject = -1;
        self->watch = watch;
        actli_explorer_survey(self);
        self->watch = NULL;
    } else if (is_new_place) {
        finder->examined_count = first;
        search_and_watch(self, NULL, -1, 0);
        finder->examined_count = 0;
    }

    // Examining footings makes surveys of its own, so what this one has seen is set aside.
    const size_t count = self->targets.count;
    bool *seen = actli_arena_allocate(&self->arena, count, sizeof *seen);
    for (size_t i = 0; seen && i < count; i++) {
        seen[i] = self->targets.items[i].survey == survey;
    }
    if (!actli_has_won(self)) {
        if (is_new_story) {
            examine_lock_ins(self);
        }
        examine_footings(self, first);
    }
    self->survey++;
    for (size_t i = 0; seen && i < count; i++) {
        self->targets.items[i].survey = seen[i] ? self->survey : self->targets.items[i].survey;
    }
}
