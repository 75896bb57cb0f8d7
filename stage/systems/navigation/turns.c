// One tick of navigation. Agents that are on their way go first, then those that wait for a plan,
// and long searches get what is left. On some ticks the last two change places, so that neither
// starves. Either may overdraw the budget by one piece of work, and the other then sits out.
#include "agent.h"

// In trial ticks.
enum {
    LEAST_BUDGET = 500,
    BUDGET_AN_AGENT = 5, ///< Looking ahead takes about half of that.
    LEAST_FOR_TASKS = 100,
    LEAST_FOR_SEARCHES = 50, ///< Less is not worth taking up a search for.
};

/// Searches go first on one tick in this many. It is odd, since they take turns among themselves.
enum { SEARCH_FIRST_TICKS = 5 };

typedef void turn_fn(nav_context *self);

/// The route of an agent that takes turns on this tick, or NULL.
static nav_route *active_route(const navigation *system, const actli_actor *actors, uint32_t slot) {
    nav_agent *agent = nav_find_agent(system, (int32_t)slot);
    const bool active = agent &&
                        (agent->route.leader || agent->route.status == ACTL_ROUTE_MOVING) &&
                        !actors[slot].dead_ticks && !actors[slot].just_spawned;
    return active ? &agent->route : NULL;
}

/// Returns whether the agent was denied a trial.
static bool take_turn(navigation *system, uint32_t slot, nav_route *route, turn_fn *turn) {
    nav_context context = nav_context_of(system, slot, route);
    context.intent = &actli_stage_intents(context.stage)[slot];
    context.locked = context.intent->locked;
    const uint16_t locked_presses = context.intent->locked_presses;
    turn(&context);
    if (context.planner) {
        system->budget.left -= (int32_t)context.planner->live.simulator.ticks;
    }
    context.intent->locked = context.locked;
    context.intent->locked_presses = locked_presses;
    return context.denied;
}

static void move(nav_context *self) {
    actli_nav_note_hits(self);
    actli_nav_gather_threats(self, self->system);
    actli_nav_follow_path(self);
}

static void work(nav_context *self) {
    actli_nav_gather_threats(self, self->system);
    actli_nav_work(self);
}

static void wait_for_task(nav_context *self) {
    self->route->task_ticks += self->route->task == NAV_PLAN;
    actli_nav_hold(self);
}

/// Ends the orders that have lapsed, and returns how many agents are left.
static uint32_t review_orders(navigation *system) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < nav_agent_count(system); slot++) {
        nav_agent *agent = nav_find_agent(system, (int32_t)slot);
        if (!agent) {
            continue;
        }
        if (agent->scene) {
            actli_nav_age_scene(agent);
        }
        if (agent->route.leader &&
            actli_stage_slot(system->budget.stage, agent->route.leader) < 0) {
            agent->route = (nav_route){0};
        }
        count++;
    }
    return count;
}

/// Returns whether any agent has a task. The first that was denied goes first on the next tick.
static bool move_agents(navigation *system, const actli_actor *actors, uint32_t count) {
    const uint32_t first = system->schedule->move_slot % count;
    bool any_denied = false;
    bool any_task = false;
    system->schedule->move_slot = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = (first + i) % count;
        nav_route *route = active_route(system, actors, slot);
        if (route && take_turn(system, slot, route, move) && !any_denied) {
            any_denied = true;
            system->schedule->move_slot = slot;
        }
        any_task |= route && route->task;
    }
    return any_task;
}

/// Whether a turn would only find that the search which its plan needs is still to come.
static bool awaits_search(const navigation *system, const nav_route *route, uint16_t archetype) {
    const nav_part part = {route->facts << NAV_ARCHETYPE_BITS | archetype, route->awaited[0],
                           route->awaited[1]};
    return part.from != part.kind && system->budget.ledger->jobs[NAV_SEARCH_JOB].active &&
           !actli_nav_is_known(&system->budget, part);
}

static void work_on_tasks(navigation *system, const actli_actor *actors, uint32_t count) {
    const uint32_t first = system->schedule->task_slot % count;
    for (uint32_t i = 0; i < count && system->budget.left > 0; i++) {
        const uint32_t slot = (first + i) % count;
        nav_route *route = active_route(system, actors, slot);
        if (route && route->task && route->search_stage == NAV_FIRST_TRY &&
            !awaits_search(system, route, actors[slot].archetype)) {
            take_turn(system, slot, route, work);
            system->schedule->task_slot = slot + 1;
        }
    }
}

/// The slot whose long search runs, which is the next in the queue if none did. -1 for none.
static int32_t choose_searcher(navigation *system, const actli_actor *actors, uint32_t count) {
    int32_t next = -1;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = (system->schedule->search_slot % count + i) % count;
        const nav_route *route = active_route(system, actors, slot);
        if (route && route->search_stage == NAV_RUNNING) {
            return (int32_t)slot;
        }
        next = next < 0 && route && route->search_stage == NAV_QUEUED ? (int32_t)slot : next;
    }
    system->nodes->used = 0;
    if (next >= 0) {
        nav_find_agent(system, next)->route.search_stage = NAV_RUNNING;
        system->schedule->search_slot = (uint32_t)next + 1;
    }
    return next;
}

/// The graph's search and an agent's take turns, a tick each.
static void work_on_searches(navigation *system, const actli_actor *actors, uint32_t count) {
    nav_job *job = &system->budget.ledger->jobs[NAV_SEARCH_JOB];
    const int32_t slot = choose_searcher(system, actors, count);
    if (system->budget.left < LEAST_FOR_SEARCHES) {
        return;
    }
    if (job->active && (slot < 0 || actl_stage_tick(system->budget.stage) % 2)) {
        actli_nav_fund(&system->budget, job, system->budget.left);
    } else if (slot >= 0) {
        take_turn(system, (uint32_t)slot, &nav_find_agent(system, slot)->route, work);
    }
}

static void top_up(nav_budget *budget, int32_t least) {
    budget->left = budget->left < least ? least : budget->left;
}

void actli_nav_take_turns(navigation *system) {
    const actl_stage *stage = system->budget.stage;
    const actli_actor *actors = actli_stage_actors(stage);
    const uint32_t count = nav_agent_count(system);
    if (count) {
        system->budget.left = BUDGET_AN_AGENT * (int32_t)review_orders(system);
        top_up(&system->budget, LEAST_BUDGET);
        system->world_hash = (uint32_t)actli_collision_changes(stage);
        actli_nav_list_harmful_actors(system, stage);
    }
    if (!count || !move_agents(system, actors, count)) {
        system->nodes->used = 0;
        return;
    }
    top_up(&system->budget, LEAST_FOR_TASKS);
    if (actl_stage_tick(stage) % SEARCH_FIRST_TICKS == 0) {
        work_on_searches(system, actors, count);
        work_on_tasks(system, actors, count);
    } else {
        work_on_tasks(system, actors, count);
        work_on_searches(system, actors, count);
    }
    for (uint32_t slot = 0; slot < count; slot++) {
        nav_route *route = active_route(system, actors, slot);
        if (route && route->task) {
            take_turn(system, slot, route, wait_for_task);
        }
    }
}
