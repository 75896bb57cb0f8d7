// Remembers the two dearest kinds of search: those that found nothing, and surveys. A search stands
// for one from every place where it has stood, so it is not made again from any of those, until the
// terrain or what the actor can do has changed.
#include "actli_names.h"
#include "explorer.h"

enum { MAX_FALL_TICKS = 180, REFILL_TICKS = 8 };

static const float cell_metres = 1;
static const float break_metres = 10; ///< A broken solid changes the ways this near to the actor.

static uint64_t cell_of(actl_vec2 feet) {
    return actli_cell_key(0, feet, cell_metres);
}

/// A hash of what a controller keeps from move to move.
static uint64_t hash_abilities(const actl_moveset *moveset, const actl_controller *controller) {
    const actl_moveset_desc *moves = actl_moveset_describe(moveset);
    uint64_t hash = ACTLI_HASH_SEED;
    for (size_t i = 0; i < moves->action_count; i++) {
        hash = actli_hash_word(hash, actl_is_enabled(moveset, controller, (int32_t)i));
    }
    // Trials take no blows, so what those change makes no difference to them.
    const int32_t health = actl_find_number(moveset, "health");
    for (size_t i = 0; i < moves->fact_count; i++) {
        const actl_fact_desc *fact = &moves->facts[i];
        const bool counts = !fact->means && !fact->tag &&
                            !actli_is_one_of(fact->name, "on_stage stage_invulnerable");
        const int32_t id = actl_find_fact(moveset, fact->name);
        hash = actli_hash_word(hash, counts && actl_get_fact(moveset, controller, id));
    }
    for (int32_t i = 0; (size_t)i < moves->number_count + moves->resource_count; i++) {
        hash = actli_hash_double(hash, i == health ? 0 : actl_get_number(moveset, controller, i));
    }
    return hash;
}

/// Lets a copy of the actor fall, and returns whether it came to stand or swim.
static bool land(explorer *self, actli_trial *trial) {
    const uint32_t time_scale = self->simulator.time_scale;
    uint32_t supported = 0;
    actli_trial_copy(self->stage, self->slot, trial);
    for (uint32_t tick = 0; tick < MAX_FALL_TICKS * time_scale; tick++) {
        if (nav_simulate(&self->simulator, trial, 0, 0) & NAV_TRIAL_FAILED) {
            return false;
        }
        supported = is_supported(&trial->motion.body) ? supported + 1 : 0;
        if (supported > REFILL_TICKS) {
            return true;
        }
    }
    return false;
}

search_purpose actli_search_purpose(explorer *self) {
    bool repeatable = land(self, self->spare);
    uint64_t key =
        hash_abilities(self->simulator.moveset, (const actl_controller *)self->spare->controller);
    key = actli_hash_word(key, self->ground);
    key = actli_hash_word(key, self->objective->search_ticks);
    key = actli_hash_word(key, self->objective->accepts_death);
    key = actli_hash_word(key, self->simulator.braves_damage && self->has_met_damage);
    for (size_t i = 0; i < self->targets.count; i++) {
        const target *each = &self->targets.items[i];
        repeatable = repeatable && !each->avoided;
        if (each->wanted && each->present) {
            key = actli_hash(actli_hash_word(key, i), &each->bounds, sizeof each->bounds);
        }
    }
    return (search_purpose){repeatable, key, self->spare->motion.body.position};
}

void actli_search_note_footing(explorer *self, actl_vec2 feet) {
    const uint64_t cell = cell_of(feet);
    const size_t count = self->searched_cells.count;
    if (count == 0 || self->searched_cells.items[count - 1] != cell) {
        ACTLI_APPEND(&self->arena, &self->searched_cells, cell);
    }
}

static bool is_known(const explorer *self, uint64_t key, uint64_t detail) {
    return index_map_find(&self->past_searches, actli_hash_word(key, detail)) >= 0;
}

static void remember(explorer *self, uint64_t key, uint64_t detail) {
    index_set_add(&self->past_searches, &self->arena, actli_hash_word(key, detail));
}

/// A search that was stopped, or kept out of a target, does not stand for any other.
static bool may_remember(explorer *self, const search_purpose *purpose) {
    return purpose->repeatable && !self->postponed && actli_explorer_may_go_on(self);
}

static void remember_cells(explorer *self, uint64_t key) {
    for (size_t i = 0; i < self->searched_cells.count; i++) {
        remember(self, key, self->searched_cells.items[i]);
    }
}

// Failures.

static uint64_t failure_key(const explorer *self, const search_purpose *purpose,
                            uint32_t resolution) {
    return actli_hash_word(actli_hash_word(purpose->key, self->terrain), resolution);
}

bool actli_search_has_failed(const explorer *self, const search_purpose *purpose,
                             uint32_t resolution) {
    return purpose->repeatable &&
           is_known(self, failure_key(self, purpose, resolution), cell_of(purpose->feet));
}

void actli_search_note_failure(explorer *self, const search_purpose *purpose, uint32_t resolution) {
    if (may_remember(self, purpose)) {
        remember_cells(self, failure_key(self, purpose, resolution));
    }
}

// Surveys.

/// What is remembered under a survey's key.
enum { SURVEYED_TERRAIN, SURVEYED_CELL, PRESENT_TARGET, TOUCHED_TARGET };

bool actli_survey_ends_at(const explorer *self, const search_purpose *purpose, actl_vec2 feet) {
    if (!purpose->repeatable ||
        !is_known(self, actli_hash_word(purpose->key, SURVEYED_CELL), cell_of(feet))) {
        return false;
    }
    return is_known(self, actli_hash_word(purpose->key, SURVEYED_TERRAIN), self->terrain) ||
           nav_distance(feet, purpose->feet) > break_metres;
}

void actli_survey_finish(explorer *self, const search_purpose *purpose, bool met_earlier) {
    const uint64_t present = actli_hash_word(purpose->key, PRESENT_TARGET);
    const uint64_t touched = actli_hash_word(purpose->key, TOUCHED_TARGET);
    const bool remembers = may_remember(self, purpose);
    for (size_t i = 0; i < self->targets.count; i++) {
        target *each = &self->targets.items[i];
        // One that was not there for the earlier surveys is worth a try.
        if (each->present && met_earlier &&
            (is_known(self, touched, i) || !is_known(self, present, i))) {
            each->survey = self->survey;
        }
        if (each->present && remembers) {
            remember(self, each->survey == self->survey ? touched : present, i);
        }
    }
    if (remembers) {
        remember(self, actli_hash_word(purpose->key, SURVEYED_TERRAIN), self->terrain);
        remember_cells(self, actli_hash_word(purpose->key, SURVEYED_CELL));
    }
}

uint64_t actli_hash_distant_changes(const explorer *self, actl_vec2 place) {
    enum { MAX_CHANGES = 1024 };
    actl_bounds changes[MAX_CHANGES];
    const size_t count = actli_list_collision_changes(self->stage, changes, MAX_CHANGES);
    uint64_t hash = actli_hash_word(self->room, self->simulator.archetype);
    for (size_t i = 0; i < count; i++) {
        if (nav_distance_to_box(changes[i], place) > break_metres / 2) {
            hash += actli_hash(ACTLI_HASH_SEED, &changes[i], sizeof changes[i]);
        }
    }
    return count < MAX_CHANGES ? hash : self->terrain;
}
