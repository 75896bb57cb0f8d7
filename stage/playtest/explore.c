// Plays a level through. The explorer cannot know what opens a door, so where it finds no way to a
// destination, it visits whatever it can get to, and looks again whenever the level has changed.
//
// A playthrough only goes forward. It may so drop past a key for good. It is then begun again, and
// what it had seen but missed comes first. It may also spend a key on the wrong door, so next it
// postpones each key or switch in turn. When that no longer helps, the searches get finer.
#include "priorities.h"

#include <actionctl/rooms.h>
#include <actionctl/stage_script.h>

enum {
    COARSE_PLAYTHROUGHS = 6,
    FINE_PLAYTHROUGHS = 2, ///< At each resolution above 0.
    MAX_KEYS = 32,
    DIALOGUE_VISITS = 4,  ///< To a prompt that offers choices, so as to try several.
    MAX_WAIT_TICKS = 600, ///< For a door that opens late.
    WAIT_STEP_TICKS = 30,
    SETTLE_TICKS = 3,
};

/// The targets whose visits have been followed by a change in the story, and the locks.
typedef struct key_list {
    uint32_t targets[MAX_KEYS];
    size_t count;
} key_list;

typedef struct playthrough {
    explorer *explorer;
    key_list *keys;
    uint64_t story;      ///< When it last took stock,
    size_t story_visits; ///< and how many records the explorer had then.
    bool is_repeat;      ///< It is not the first, and so fights before it leaves a room.
    size_t next_visit;   ///< The first of the explorer's records that it has not looked at.
    uint32_t first_survey, deaths;
    uint64_t surveyed_terrain;
    size_t surveyed_at; ///< The tick of the way.
    uint32_t room;
    index_map stories; ///< The states of the story that it has been in.
    bool arrived;
} playthrough;

static bool is_exit(const target *candidate) {
    return candidate->kind == TARGET_DOOR || candidate->kind == TARGET_CROSSING;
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

/// Of pickups with one name, such as coins, one stands for all.
static void add_key(const explorer *self, key_list *keys, uint32_t index) {
    const target *key = &self->targets.items[index];
    bool is_new = key->kind == TARGET_PROMPT || key->role == ACTL_ROLE_PICKUP ||
                  key->role == ACTL_ROLE_TRIGGER;
    for (size_t i = 0; i < keys->count && is_new; i++) {
        const target *known = &self->targets.items[keys->targets[i]];
        is_new = known != key && !(key->role == ACTL_ROLE_PICKUP && known->role == key->role &&
                                   strcmp(known->name, key->name) == 0);
    }
    if (is_new && keys->count < MAX_KEYS) {
        keys->targets[keys->count++] = index;
    }
}

static void take_stock(playthrough *run) {
    explorer *self = run->explorer;
    const uint64_t story = actli_explorer_story(self);
    if (self->room != run->room) {
        run->room = self->room;
        self->entered_at[self->room] = self->way.count + 1;
    } else if (story != run->story) {
        // A scene takes a moment to act, so the visit before the last stock may be the cause.
        for (size_t i = run->story_visits - (run->story_visits > 0); i < self->visits.count; i++) {
            add_key(self, run->keys, self->visits.items[i].target);
        }
    }
    // A lock that came before its key has changed nothing, and is to be left for last too.
    for (size_t i = run->story_visits; i < self->visits.count; i++) {
        if (self->targets.items[self->visits.items[i].target].is_lock) {
            add_key(self, run->keys, self->visits.items[i].target);
        }
    }
    run->story = story;
    run->story_visits = self->visits.count;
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

static void flood_from_actor(explorer *self) {
    actli_nav_air_clear(&self->air);
    actli_nav_air_seed(&self->air, nav_grow(nav_body_bounds(explorer_body(self)), -0.05F), 1);
    actli_nav_air_flood(&self->air, 0);
}

/// Whether that flood has come to a target.
static bool shares_air(const explorer *self, const target *candidate) {
    return actli_nav_air_is_marked(&self->air, nav_grow(candidate->bounds, 0.05F));
}

/// Whether solids part the actor from every destination. The targets on its side then count as
/// seen.
static bool is_walled_off(explorer *self) {
    bool walled_off = actl_level_room_count(explorer_level(self)) == 1;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < self->targets.count && walled_off; i++) {
            target *each = &self->targets.items[i];
            if (each->present && shares_air(self, each)) {
                walled_off = !is_destination(self, each);
                each->survey = pass ? self->survey : each->survey;
            }
        }
    }
    return walled_off;
}

/// Whether the flood has come to something that may kill: a hazard, a solid that moves, or a way
/// out of the map.
static bool may_die_here(const explorer *self) {
    const actl_level_info *info = actl_level_get_info(explorer_level(self));
    const float below = info->min.y - self->air.cell_metres / 2;
    bool deadly = actli_nav_air_is_marked(
        &self->air, (actl_bounds){{info->min.x, below}, {info->max.x, below}});
    for (size_t i = 0; i < self->shapes.count && !deadly; i++) {
        const actl_shape *found = &self->shapes.items[i];
        const actl_level_shape *shape = actl_stage_shape(self->stage, found->tag);
        deadly = shape && (nav_is_moving(shape) ||
                           (shape->role == ACTL_ROLE_HAZARD &&
                            actli_nav_air_is_marked(&self->air, nav_grow(found->bounds, 0.05F))));
    }
    return deadly;
}

/// Finds out which targets can be got to from here. It goes to a destination if it finds one.
static void survey(playthrough *run) {
    explorer *self = run->explorer;
    const objective *aim = self->objective;
    run->surveyed_terrain = self->terrain;
    run->surveyed_at = self->way.count;
    const bool looked = aim->look_around != NULL;
    if (looked) {
        aim->look_around(self, true);
    } else {
        self->survey++;
    }
    // Where no destination shares its air, it saves a search, and tries whatever does.
    flood_from_actor(self);
    if (self->resolution == 0 && !aim->accepts_death && !aim->collects && is_walled_off(self)) {
        return;
    }
    // A fine search is dear, and of no use for what solids shut off. Only a search that says how
    // near it came is made all the same. A game's own rules may kill anywhere, so the coarse search
    // for a death is always made too.
    const bool needs_air = self->resolution > 0 && (aim->collects || aim->accepts_death);
    bool any = false;
    for (size_t i = 0; i < self->targets.count; i++) {
        target *each = &self->targets.items[i];
        each->wanted = each->present && is_destination(self, each) &&
                       each->visits.failures < MAX_FAILURES && !is_postponed(self, each);
        // While it collects, the order is for its priorities to say, unless a finer search is
        // needed.
        each->wanted &= !aim->collects || (self->resolution > 0 && each->kind != TARGET_MAP_EDGE);
        each->wanted &= !needs_air || shares_air(self, each);
        any |= each->wanted;
    }
    const bool seeks = any || (aim->accepts_death && (!needs_air || may_die_here(self)));
    if (seeks) {
        visit_wanted(run);
    }
    // A search for a destination has seen all the rest if it failed by running out of moves.
    // One that avoided targets have stopped has seen those.
    const bool seen_all = looked || aim->may_enter_avoided || (seeks && self->saw_all);
    if (!run->arrived && run->surveyed_at == self->way.count && !seen_all) {
        actli_explorer_survey(self);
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
        const priority level = surveyed ? actli_explorer_choose(self, run->is_repeat) : UNWANTED;
        if (surveyed && (level < LAST_GOAL || run->is_repeat) && self->objective->collects &&
            !self->postponed && !has_destination_left(self)) {
            break;
        }
        // No trap is looked for once it has won, so it looks around before it goes to a goal.
        if (level > LATE_FIGHT && (level != LAST_GOAL || run->surveyed_at == self->way.count)) {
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
        } else if (self->postponed) {
            self->postponed = 0;
            run->surveyed_terrain = 0;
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

/// One call of actli_explore.
typedef struct exploration {
    explorer *explorer;
    bookmark start;
    key_list keys;
} exploration;

static playthrough begin_playthrough(exploration *all) {
    explorer *self = all->explorer;
    actli_bookmark_return(self, &all->start);
    memset(self->entered_at, 0,
           actl_level_room_count(explorer_level(self)) * sizeof *self->entered_at);
    return (playthrough){.explorer = self,
                         .keys = &all->keys,
                         .next_visit = self->objective->collects ? 0 : self->visits.count,
                         .first_survey = ++self->survey,
                         .deaths = self->deaths,
                         .room = UINT32_MAX};
}

/// Plays at the explorer's resolution, and again for as long as it has missed something.
static bool play_until_nothing_is_missed(exploration *all) {
    explorer *self = all->explorer;
    const uint32_t most = self->resolution == 0 ? COARSE_PLAYTHROUGHS : FINE_PLAYTHROUGHS;
    bool done = false;
    bool worth_repeating = true;
    for (uint32_t count = 0;
         count < most && worth_repeating && !done && actli_explorer_may_go_on(self); count++) {
        playthrough run = begin_playthrough(all);
        run.is_repeat = count > 0 || self->resolution > 0;
        done = play_through(&run);
        worth_repeating = count_misses(&run);
    }
    return done;
}

/// Plays once for each key, and leaves that key for last. One that collects goes through them all,
/// even if it is `done`, for the traps in each order.
static bool play_in_other_orders(exploration *all, bool done) {
    explorer *self = all->explorer;
    const objective *aim = self->objective;
    if (!actli_explorer_may_go_on(self)) {
        return done;
    }
    const uint64_t budget = self->max_trial_ticks;
    // Half of what is left is kept for finer searches. A way out of a trap must have had its whole
    // share before it is given up, so that one keeps nothing back.
    const uint64_t most = (budget - self->simulator.ticks) / (aim->accepts_death ? 1 : 2);
    self->max_trial_ticks =
        self->simulator.ticks + (aim->reorder_ticks < most ? aim->reorder_ticks : most);
    for (size_t i = 0; i < all->keys.count && all->keys.count > 1 && (!done || aim->collects) &&
                       actli_explorer_may_go_on(self);
         i++) {
        playthrough run = begin_playthrough(all);
        self->postponed = all->keys.targets[i] + 1;
        done = play_through(&run);
        self->postponed = 0;
    }
    // Only its share has run out, unless the caller has asked it to stop.
    self->out_of_budget &= self->simulator.ticks < self->max_trial_ticks;
    self->max_trial_ticks = budget;
    return done;
}

bool actli_explore(explorer *self, const objective *aim) {
    const objective *outer = self->objective;
    const uint32_t outer_resolution = self->resolution;
    const uint32_t outer_postponed = self->postponed;
    size_t *outer_entries = self->entered_at;
    self->entered_at = actli_arena_allocate(
        &self->arena, actl_level_room_count(explorer_level(self)), sizeof *self->entered_at);
    self->objective = aim;
    self->resolution = self->postponed = 0;
    exploration all = {.explorer = self};
    actli_bookmark_set(self, &all.start);

    bool done = play_until_nothing_is_missed(&all);
    done = play_in_other_orders(&all, done);
    // Collecting everything again is dear, so that is done for two resolutions at once.
    const uint32_t step = aim->collects ? 2 : 1;
    for (self->resolution = step; self->resolution <= aim->max_resolution && !done;
         self->resolution += step) {
        done = play_until_nothing_is_missed(&all);
    }

    if (!done) {
        actli_bookmark_return(self, &all.start);
    }
    actli_bookmark_free(self, &all.start);
    self->objective = outer;
    self->resolution = outer_resolution;
    self->postponed = outer_postponed;
    self->entered_at = outer_entries;
    return done;
}
