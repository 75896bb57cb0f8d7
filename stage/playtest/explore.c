// Chooses where to go. The explorer cannot know what opens a door, so where it finds no way to a
// destination, it visits whatever it can get to, and looks again whenever the level has changed.
//
// A playthrough only goes forward. It may so drop past a key for good. It is then begun again, and
// what it had seen but missed comes first. When that no longer helps, the searches get finer.
#include "explorer.h"

#include <actionctl/rooms.h>
#include <actionctl/stage_script.h>

enum {
    MAX_PLAYTHROUGHS = 6, ///< At one resolution.
    MAX_VISITS = 8,       ///< To a sensor or a prompt, in one playthrough.
    MAX_FAILURES = 3,     ///< To get to one target, likewise.
    DIALOGUE_VISITS = 4,  ///< To a prompt that offers choices, so as to try several.
    MAX_WAIT_TICKS = 600, ///< For a door that opens late.
    WAIT_STEP_TICKS = 30,
    SETTLE_TICKS = 3,
};

/// How much a target is wanted. Among the most wanted, it goes to the nearest.
typedef enum priority {
    UNWANTED,
    LATE_FIGHT,
    KNOWN_ROOM,
    REPEAT,
    FIGHT,
    LAST_GOAL,
    NEW_ROOM,
    FRESH,
    AVOIDED,
    DESTINATION,
    PRIORITY_COUNT,
} priority;

typedef struct playthrough {
    explorer *explorer;
    bool is_repeat;    ///< It is not the first, and so fights before it leaves a room.
    size_t next_visit; ///< The first of the explorer's records that it has not looked at.
    uint32_t first_survey, deaths;
    uint64_t surveyed_terrain;
    size_t surveyed_at; ///< The tick of the way.
    uint32_t room;
    index_map stories; ///< The states of the story that it has been in.
    bool arrived;
} playthrough;

static bool is_destination(const explorer *self, const target *candidate) {
    return self->objective->is_destination(self, candidate);
}

static bool is_exit(const target *candidate) {
    return candidate->kind == TARGET_DOOR || candidate->kind == TARGET_CROSSING;
}

static priority priority_of(const playthrough *run, const target *candidate) {
    const explorer *self = run->explorer;
    const target_visits *visits = &candidate->visits;
    const bool stale = candidate->repeatable && visits->progress != self->progress;
    if (!candidate->present || candidate->survey != self->survey ||
        visits->failures >= MAX_FAILURES) {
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
        return run->is_repeat ? FIGHT : LATE_FIGHT;
    default:
        return UNWANTED;
    }
}

/// Orders the targets of one priority. The lower comes first.
static float precedence_of(const explorer *self, const target *candidate, priority level) {
    if (level == KNOWN_ROOM) {
        return (float)self->entered_at[candidate->next_room];
    }
    float least = level == AVOIDED ? INFINITY : 0;
    for (size_t i = 0; level == AVOIDED && i < self->targets.count; i++) {
        const target *other = &self->targets.items[i];
        if (other->present && is_destination(self, other)) {
            least = fminf(least, nav_distance_to_box(candidate->bounds, other->bounds.min));
        }
    }
    return least;
}

static uint32_t rank_of(const playthrough *run, const target *candidate) {
    const priority level = priority_of(run, candidate);
    if (level == DESTINATION) {
        return UINT32_MAX;
    }
    const bool missed = level != UNWANTED && !candidate->visits.count;
    return level + (missed ? candidate->misses * PRIORITY_COUNT : 0);
}

/// Marks the most wanted targets, and returns their priority.
static priority choose(const playthrough *run) {
    explorer *self = run->explorer;
    uint32_t best_rank = 0;
    float best_precedence = 0;
    priority best = UNWANTED;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < self->targets.count; i++) {
            target *candidate = &self->targets.items[i];
            const uint32_t rank = rank_of(run, candidate);
            const priority level = priority_of(run, candidate);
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

static bool has_destination_left(const explorer *self) {
    for (size_t i = 0; i < self->targets.count; i++) {
        if (self->targets.items[i].kind != TARGET_MAP_EDGE &&
            is_destination(self, &self->targets.items[i])) {
            return true;
        }
    }
    return false;
}

/// A hash of what decides which doors open: the solids, the flags, and the actor's items.
static uint64_t hash_story(const explorer *self) {
    const actl_runner *runner = actl_stage_runner(self->stage);
    const char *owners[] = {NULL, actli_stage_name(self->stage, self->slot)};
    uint64_t hash = self->terrain;
    for (size_t i = 0; i < ACTLI_COUNT(owners); i++) {
        const char *name;
        for (size_t j = 0; (name = actl_runner_list(runner, owners[i], j)) != NULL; j++) {
            hash += actli_hash_double(actli_hash_text(ACTLI_HASH_SEED, name),
                                      actl_runner_get(runner, owners[i], name));
        }
    }
    return hash;
}

/// Looks at the visits since the last call: has it arrived, and which ways are to be kept?
static void note_arrivals(playthrough *run) {
    explorer *self = run->explorer;
    for (; run->next_visit < self->visits.count; run->next_visit++) {
        const visit_record *record = &self->visits.items[run->next_visit];
        target *visited = &self->targets.items[record->target];
        if (record->failed || !is_destination(self, visited)) {
            continue;
        }
        if (self->objective->collects) {
            visited->way = actli_explorer_keep_way(self);
            visited->ticks = record->ticks;
        } else {
            run->arrived = true;
        }
    }
    run->arrived |= self->objective->accepts_death && self->deaths != run->deaths;
}

static void take_stock(playthrough *run) {
    explorer *self = run->explorer;
    if (self->room != run->room) {
        run->room = self->room;
        self->entered_at[self->room] = self->way.count + 1;
    }
    const uint64_t story = hash_story(self);
    if (index_map_find(&run->stories, story) < 0) {
        index_map_add(&run->stories, &self->arena, story, 0);
        self->progress++;
    }
}

static void press(explorer *self, uint16_t button) {
    actli_explorer_idle(self, 1);
    actli_explorer_play(self, (way_input){.held = button});
    actli_explorer_idle(self, 1);
}

/// Does what a target is for, once the actor has come to it.
static void use(explorer *self, int32_t index) {
    const target *reached = &self->targets.items[index];
    if (reached->kind == TARGET_OPPONENT || reached->kind == TARGET_BREAKABLE) {
        actli_explorer_fight(self, index);
        actli_explorer_visit(self, (size_t)index);
    } else if (reached->kind == TARGET_PROMPT ||
               (reached->kind == TARGET_DOOR && !reached->on_entry)) {
        const uint32_t menus = self->menus;
        press(self, ACTL_BUTTON_CONFIRM);
        actli_explorer_await_control(self, reached->kind == TARGET_PROMPT);
        self->progress += self->menus != menus && reached->visits.count < DIALOGUE_VISITS;
    }
}

/// Goes to one of the wanted targets, and uses it.
static void visit_wanted(playthrough *run) {
    explorer *self = run->explorer;
    bookmark before = {0};
    actli_bookmark_set(self, &before);
    const int32_t index = actli_explorer_travel(self);
    if (index >= 0) {
        note_arrivals(run);
    }
    if (index >= 0 && self->targets.items[index].kind == TARGET_MAP_EDGE) {
        // Nothing lies beyond it.
        actli_bookmark_return(self, &before);
        run->next_visit = self->visits.count;
    } else if (index >= 0 && !run->arrived) {
        use(self, index);
    }
    for (size_t i = 0; index < 0 && i < self->targets.count; i++) {
        target *missed = &self->targets.items[i];
        if (missed->wanted && missed->survey == self->survey) {
            actli_explorer_note_failure(self, i);
            missed->survey = run->first_survey;
        }
    }
    note_arrivals(run);
    actli_bookmark_free(self, &before);
}

/// Whether solids part the actor from every destination. The targets on its side then count as
/// seen.
static bool is_walled_off(explorer *self) {
    const actl_body *body = explorer_body(self);
    bool walled_off = actl_level_room_count(explorer_level(self)) == 1;
    actli_nav_air_clear(&self->air);
    actli_nav_air_seed(&self->air, nav_grow(nav_body_bounds(body), -0.05F), 1);
    actli_nav_air_flood(&self->air, 0);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < self->targets.count && walled_off; i++) {
            target *each = &self->targets.items[i];
            if (each->present &&
                actli_nav_air_is_marked(&self->air, nav_grow(each->bounds, 0.05F))) {
                walled_off = !is_destination(self, each);
                each->survey = pass ? self->survey : each->survey;
            }
        }
    }
    return walled_off;
}

/// Finds out which targets can be got to from here. It goes to a destination if it finds one.
static void survey(playthrough *run) {
    explorer *self = run->explorer;
    const objective *aim = self->objective;
    const bool changed = self->terrain != run->surveyed_terrain;
    run->surveyed_terrain = self->terrain;
    run->surveyed_at = self->way.count;
    const bool looked = aim->look_around && changed;
    if (looked) {
        aim->look_around(self, true);
    } else {
        self->survey++;
    }
    // Where no destination shares its air, it saves a search, and tries whatever does.
    if (self->resolution == 0 && !aim->accepts_death && !aim->collects && is_walled_off(self)) {
        return;
    }
    bool any = false;
    for (size_t i = 0; i < self->targets.count; i++) {
        target *each = &self->targets.items[i];
        each->wanted =
            each->present && is_destination(self, each) && each->visits.failures < MAX_FAILURES;
        // While it collects, the order is for `choose` to say, unless a finer search is needed.
        each->wanted &= !aim->collects || (self->resolution > 0 && each->kind != TARGET_MAP_EDGE);
        any |= each->wanted;
    }
    const bool seeks = any || aim->accepts_death;
    if (seeks) {
        visit_wanted(run);
    }
    // A search for a destination has seen all the rest if it failed by running out of moves.
    // One that avoided targets have stopped has seen those.
    const bool seen_all =
        looked || aim->may_enter_avoided || (seeks && self->search.open.count == 0);
    if (!run->arrived && run->surveyed_at == self->way.count && !seen_all) {
        actli_explorer_search(self, NULL, 0);
    }
}

static size_t count_scenes(const explorer *self) {
    size_t count = 0;
    while (actl_runner_scene_at(actl_stage_runner(self->stage), count)) {
        count++;
    }
    return count;
}

/// Stands still until the level changes or a scene ends, in case a door opens late or a move is
/// given. If neither happens, no time passes.
static void wait_for_change(explorer *self) {
    const uint64_t layout = self->layout;
    const uint32_t deaths = self->deaths;
    const size_t scenes = count_scenes(self);
    bookmark before = {0};
    actli_bookmark_set(self, &before);
    bool alive = true;
    bool changed = false;
    for (uint32_t waited = 0; waited < MAX_WAIT_TICKS && alive && !changed;
         waited += WAIT_STEP_TICKS) {
        alive = actli_explorer_idle(self, WAIT_STEP_TICKS * self->simulator.time_scale);
        actli_explorer_scan(self);
        changed = self->layout != layout || count_scenes(self) < scenes;
    }
    if (alive ? !changed : !self->objective->accepts_death || self->deaths == deaths) {
        actli_bookmark_return(self, &before);
    }
    actli_bookmark_free(self, &before);
}

static bool play_through(playthrough *run) {
    explorer *self = run->explorer;
    uint32_t waited_at = UINT32_MAX; // The progress at which it last waited.
    while (actli_explorer_may_go_on(self)) {
        const bool in_control = actli_explorer_await_control(self, false);
        note_arrivals(run);
        if (run->arrived || !in_control || !actli_explorer_prepare(self)) {
            break;
        }
        take_stock(run);
        const bool surveyed = self->terrain == run->surveyed_terrain;
        if (surveyed && self->objective->look_around) {
            self->objective->look_around(self, false);
        }
        const priority level = surveyed ? choose(run) : UNWANTED;
        if (surveyed && (level < LAST_GOAL || run->is_repeat) && self->objective->collects &&
            !has_destination_left(self)) {
            break;
        }
        if (level > LATE_FIGHT) {
            visit_wanted(run);
            // What lay behind an avoided target is open now.
            run->surveyed_terrain = level == AVOIDED ? 0 : run->surveyed_terrain;
        } else if (!surveyed) {
            survey(run);
        } else if (run->surveyed_at != self->way.count) {
            // What it has just touched may take a moment to act.
            actli_explorer_idle(self, SETTLE_TICKS);
            run->surveyed_at = self->way.count;
            if (actli_explorer_await_control(self, false) && actli_explorer_prepare(self)) {
                survey(run);
            }
        } else if (waited_at != self->progress) {
            waited_at = self->progress;
            wait_for_change(self);
        } else if (level == LATE_FIGHT) {
            visit_wanted(run);
        } else {
            break;
        }
        if (run->arrived) {
            break;
        }
    }
    return self->objective->collects ? !has_destination_left(self) : run->arrived;
}

/// Counts a miss for each target that a playthrough saw and never visited. False if there is none.
static bool count_misses(const playthrough *run) {
    explorer *self = run->explorer;
    bool any = false;
    for (size_t i = 0; i < self->targets.count; i++) {
        target *each = &self->targets.items[i];
        const bool useful = each->kind == TARGET_SENSOR
                                ? each->role != ACTL_ROLE_GOAL
                                : each->kind == TARGET_PROMPT || is_exit(each);
        const bool exit_taken = each->kind == TARGET_CROSSING && self->entered_at[each->next_room];
        const bool fight = each->kind == TARGET_OPPONENT || each->kind == TARGET_BREAKABLE;
        if (each->survey < run->first_survey || each->visits.count || each->avoided || exit_taken) {
            continue;
        }
        if (useful || (is_destination(self, each) && each->kind != TARGET_MAP_EDGE)) {
            each->misses++;
            any = true;
        }
        any |= fight && !run->is_repeat;
    }
    return any;
}

bool actli_explore(explorer *self, const objective *aim) {
    const objective *outer = self->objective;
    const uint32_t outer_resolution = self->resolution;
    const size_t room_count = actl_level_room_count(explorer_level(self));
    size_t *outer_entries = self->entered_at;
    self->entered_at = actli_arena_allocate(&self->arena, room_count, sizeof *self->entered_at);
    self->objective = aim;
    bookmark start = {0};
    actli_bookmark_set(self, &start);
    bool done = false;
    for (uint32_t resolution = 0; resolution <= aim->max_resolution && !done; resolution++) {
        bool worth_repeating = true;
        for (uint32_t count = 0;
             count < MAX_PLAYTHROUGHS && worth_repeating && !done && actli_explorer_may_go_on(self);
             count++) {
            memset(self->entered_at, 0, room_count * sizeof *self->entered_at);
            self->resolution = resolution;
            playthrough run = {.explorer = self,
                               .is_repeat = count > 0 || resolution > 0,
                               .next_visit = self->visits.count,
                               .first_survey = ++self->survey,
                               .deaths = self->deaths,
                               .room = UINT32_MAX};
            done = play_through(&run);
            worth_repeating = count_misses(&run);
            if (!done) {
                actli_bookmark_return(self, &start);
            }
        }
    }
    actli_bookmark_free(self, &start);
    self->objective = outer;
    self->resolution = outer_resolution;
    self->entered_at = outer_entries;
    return done;
}
