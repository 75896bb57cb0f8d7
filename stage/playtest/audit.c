// An audit has the explorer collect everything while it looks for traps, and then go to a goal
// several times more: after each lock that it has spent in vain, and while it keeps out of the
// triggers.
#include "traps.h"

#include <actionctl/audit.h>
#include <actionctl/rooms.h>

enum {
    MAX_WAY_TICKS = 1 << 20,
    STARTING_TICKS = 2,
    LEAST_SEARCH_TICKS = 1000000,
    SKIP_SEARCH_TICKS = 250000,
    // Shares of the budget.
    SEARCH_BUDGET_DIVISOR = 40,  ///< For one search.
    REORDER_BUDGET_DIVISOR = 10, ///< For other orders of keys and switches.
    LOCK_BUDGET_DIVISOR = 10,    ///< For spent locks. The last may take longer.
    SKIP_BUDGET_DIVISOR = 10,    ///< For skipped triggers.
};

static const float home_reach = 0.5F; ///< Metres around the start.

typedef struct auditor {
    trap_finder finder; ///< It is first, as the explorer's `user` stands for both.
    actl_audit_desc desc;
} auditor;

/// What the caller's actl_audit is the start of.
typedef struct stored_audit {
    actl_audit audit;
    actli_arena arena;
    ACTLI_ARRAY(actl_finding) findings;
    ACTLI_ARRAY(actl_footing) footings;
    way_inputs *ways;
    uint32_t first_tick;
    uint16_t first_held;
} stored_audit;

static bool keep_going(explorer *self) {
    const actl_audit_desc *desc = &((const auditor *)self->user)->desc;
    if (desc->progress) {
        desc->progress(self->simulator.ticks, desc->user);
    }
    return true;
}

static bool is_unreached(const explorer *self, const target *candidate) {
    (void)self;
    return (candidate->listed || candidate->kind == TARGET_MAP_EDGE) && candidate->way < 0;
}

static bool is_goal(const explorer *self, const target *candidate) {
    (void)self;
    return candidate->role == ACTL_ROLE_GOAL;
}

/// Whether a trigger is one of the level's that acts on entry, and no way round it is known.
static bool is_unskipped(const explorer *self, const target *candidate) {
    const actl_level *room = actl_level_room_at(explorer_level(self), candidate->room);
    const actl_level_object *object = actl_level_object_at(room, (size_t)candidate->object);
    return candidate->role == ACTL_ROLE_TRIGGER && candidate->way < 0 && object &&
           !actli_stage_truth(self->stage, object, "confirm", false);
}

/// Goes to a goal while it keeps out of one trigger, or for -1 out of all that it can. The way is
/// kept for each trigger that it has not touched.
static void try_to_skip(explorer *self, int32_t only, uint64_t ticks) {
    const objective aim = {.is_destination = is_goal,
                           .may_enter_avoided = only < 0,
                           .search_ticks = SKIP_SEARCH_TICKS};
    for (size_t i = 0; i < self->targets.count; i++) {
        target *each = &self->targets.items[i];
        each->avoided = is_unskipped(self, each) && (only < 0 || (size_t)only == i);
        each->misses = 0;
    }
    self->max_trial_ticks = self->simulator.ticks + ticks;
    self->out_of_budget = false;
    actli_bookmark_return(self, &self->start);
    const bool arrived = actli_explore(self, &aim);
    for (size_t i = 0; arrived && i < self->targets.count; i++) {
        target *each = &self->targets.items[i];
        if (is_unskipped(self, each) && !each->visits.count) {
            each->way = actli_explorer_keep_way(self);
            each->ticks = (uint32_t)self->way.count;
        }
    }
}

static void find_skipped_triggers(explorer *self) {
    const uint64_t share = self->max_trial_ticks / SKIP_BUDGET_DIVISOR;
    const uint64_t end = self->simulator.ticks + share < self->max_trial_ticks
                             ? self->simulator.ticks + share
                             : self->max_trial_ticks;
    bool tried_all = false;
    for (size_t i = 0; i < self->targets.count && self->simulator.ticks < end; i++) {
        if (!tried_all && is_unskipped(self, &self->targets.items[i])) {
            try_to_skip(self, -1, end - self->simulator.ticks);
            tried_all = true;
        }
        if (is_unskipped(self, &self->targets.items[i]) && self->simulator.ticks < end) {
            try_to_skip(self, (int32_t)i, (end - self->simulator.ticks + 1) / 2);
        }
    }
}

/// Lists the objects. Without a goal among them, the start is the place to get back to.
static void list_targets(explorer *self, trap_finder *finder) {
    actli_explorer_list_sensors(self);
    actl_actor_info info;
    actl_stage_actor(self->stage, self->actor, &info);
    bool has_goal = false;
    for (size_t i = 0; i < self->targets.count; i++) {
        target *each = &self->targets.items[i];
        has_goal |= each->role == ACTL_ROLE_GOAL;
        // The checkpoint that it starts with gives no event when it is touched again.
        const bool current = each->role == ACTL_ROLE_CHECKPOINT && each->room == self->room &&
                             each->object >= 0 && each->object == info.checkpoint;
        each->way = current ? actli_explorer_keep_way(self) : -1;
    }
    finder->home = -1;
    if (!has_goal) {
        // The start may be in the air.
        actl_vec2 feet = info.body.position;
        actli_nav_drop_to_ground(actl_stage_world(self->stage), &feet, info.body.size.x, 200);
        const target home = {.kind = TARGET_AREA,
                             .room = self->room,
                             .object = -1,
                             .bounds = nav_grow((actl_bounds){feet, feet}, home_reach)};
        finder->home = actli_explorer_target(self, home, 0) ? (int32_t)self->targets.count - 1 : -1;
    }
}

static void add_findings(stored_audit *stored, const explorer *self, actl_finding_kind kind) {
    for (size_t i = 0; i < self->targets.count; i++) {
        const target *each = &self->targets.items[i];
        const bool belongs =
            (kind == ACTL_FINDING_OBJECT && each->listed) ||
            (kind == ACTL_FINDING_MAP_EDGE && each->kind == TARGET_MAP_EDGE && each->way >= 0) ||
            (kind == ACTL_FINDING_SKIPPED_TRIGGER && each->role == ACTL_ROLE_TRIGGER &&
             each->way >= 0);
        if (belongs) {
            ACTLI_APPEND(&stored->arena, &stored->findings,
                         (actl_finding){kind, each->role,
                                        actli_arena_text(&stored->arena, each->name),
                                        actl_level_room_at(explorer_level(self), each->room),
                                        each->object, each->bounds, each->way, each->ticks});
        }
    }
}

static void store_results(stored_audit *stored, const explorer *self, const trap_finder *finder) {
    actli_arena *arena = &stored->arena;
    const actl_level *level = explorer_level(self);
    add_findings(stored, self, ACTL_FINDING_OBJECT);
    for (size_t i = 0; i < finder->traps.count; i++) {
        const trap *each = &finder->traps.items[i];
        const target *lock = each->lock >= 0 ? &self->targets.items[each->lock] : NULL;
        ACTLI_APPEND(arena, &stored->findings,
                     (actl_finding){ACTL_FINDING_TRAP,
                                    lock ? ACTL_ROLE_TRIGGER : ACTL_ROLE_NONE,
                                    lock ? actli_arena_text(arena, lock->name) : "",
                                    actl_level_room_at(level, each->room),
                                    lock ? lock->object : -1,
                                    {each->feet, each->feet},
                                    each->way,
                                    each->ticks});
    }
    add_findings(stored, self, ACTL_FINDING_MAP_EDGE);
    add_findings(stored, self, ACTL_FINDING_SKIPPED_TRIGGER);
    for (size_t i = 0; i < finder->footings.count; i++) {
        const footing *each = &finder->footings.items[i];
        if (each->is_first || each->fate == FATE_DOOMED) {
            ACTLI_APPEND(arena, &stored->footings,
                         (actl_footing){actl_level_room_at(level, each->room), each->feet,
                                        each->fate == FATE_DOOMED});
        }
    }
    stored->ways = actli_arena_allocate(arena, self->kept_ways.count, sizeof *stored->ways);
    for (size_t i = 0; stored->ways && i < self->kept_ways.count; i++) {
        const way_inputs *way = &self->kept_ways.items[i];
        stored->ways[i].items = actli_arena_copy(arena, way->items, way->count, sizeof *way->items);
        stored->ways[i].count = way->count;
    }
    stored->audit.findings = stored->findings.items;
    stored->audit.finding_count = stored->findings.count;
    stored->audit.footings = stored->footings.items;
    stored->audit.footing_count = stored->footings.count;
    stored->audit.way_count = self->kept_ways.count;
    stored->audit.trial_ticks = self->simulator.ticks;
    stored->first_held = self->first_held;
}

static void run(stored_audit *stored, explorer *self, auditor *work) {
    // A larger budget makes each search longer too. A smaller one only ends the audit sooner.
    const uint64_t search_ticks = self->max_trial_ticks / SEARCH_BUDGET_DIVISOR;
    const objective collect = {
        .is_destination = is_unreached,
        .collects = true,
        .max_resolution = NAV_RESOLUTIONS - 1,
        .search_ticks = search_ticks > LEAST_SEARCH_TICKS ? search_ticks : LEAST_SEARCH_TICKS,
        .reorder_ticks = self->max_trial_ticks / REORDER_BUDGET_DIVISOR,
        .look_around = actli_look_for_traps,
        .locked_out = actli_note_lockout};
    stored->first_tick = actl_stage_tick(self->stage);
    list_targets(self, &work->finder);
    // A scene may give or take moves on its first ticks, and a survey would then be made twice.
    actli_explorer_idle(self, stored->first_tick == 0 ? STARTING_TICKS : 0);
    actli_explore(self, &collect);
    bool reached_goal = false;
    for (size_t i = 0; i < self->targets.count; i++) {
        reached_goal |=
            self->targets.items[i].role == ACTL_ROLE_GOAL && self->targets.items[i].way >= 0;
    }
    if (reached_goal) {
        actli_find_spent_locks(self, self->max_trial_ticks / LOCK_BUDGET_DIVISOR);
    }
    stored->audit.complete = !self->out_of_budget;
    if (reached_goal) {
        find_skipped_triggers(self);
    }
    store_results(stored, self, &work->finder);
}

actl_audit *actl_audit_create(actl_stage *stage, const actl_audit_desc *desc, actl_error *error) {
    auditor work = {0};
    if (!stage) {
        actli_fail(error, ACTL_ERROR_ARGUMENT, "the stage is NULL");
        return NULL;
    }
    if (actli_read_desc(&work.desc, sizeof work.desc, desc, error) != ACTL_OK) {
        return NULL;
    }
    explorer self = {.stage = stage,
                     .actor = desc->actor,
                     .without = desc->without,
                     .user = &work,
                     .max_trial_ticks =
                         desc->max_trial_ticks ? desc->max_trial_ticks : ACTL_DEFAULT_AUDIT_BUDGET,
                     .keep_going = keep_going,
                     .max_way_ticks = MAX_WAY_TICKS,
                     .makes_choices = true};
    stored_audit stored = {.arena = {.allocator = actli_stage_arena(stage)->allocator}};
    stored_audit *copy = NULL;
    if (actli_explorer_begin(&self, error) == ACTL_OK) {
        run(&stored, &self, &work);
        copy = actli_arena_allocate(&stored.arena, 1, sizeof *copy);
        if (stored.arena.failed || self.arena.failed) {
            actli_fail_memory(error);
            copy = NULL;
        }
    }
    actli_explorer_end(&self);
    if (!copy) {
        actli_arena_release(&stored.arena);
        return NULL;
    }
    *copy = stored;
    return &copy->audit;
}

void actl_audit_destroy(actl_audit *audit) {
    if (audit) {
        // An audit lives in its own arena.
        actli_arena arena = ((stored_audit *)audit)->arena;
        actli_arena_release(&arena);
    }
}

actl_result actl_audit_write_way(const actl_audit *audit, size_t way, actl_replay *replay) {
    const stored_audit *stored = (const stored_audit *)audit;
    if (!audit || !replay || way >= audit->way_count) {
        return ACTL_ERROR_ARGUMENT;
    }
    return actli_write_way(replay, stored->first_tick, stored->first_held, stored->ways[way].items,
                           stored->ways[way].count);
}
