// Giving actors goals: the game's calls, and those of scenes, which come first while they last.
#include "agent.h"

enum { REST_TICKS = 8 };

nav_agent *actli_nav_add_agent(navigation *system, uint32_t slot) {
    nav_agent *all = system->agents->data;
    for (uint32_t i = nav_agent_count(system); i <= slot; i++) {
        all[i] = (nav_agent){0};
        system->agents->used += sizeof *all;
    }
    return &all[slot];
}

void actli_nav_trim_agents(navigation *system) {
    while (nav_agent_count(system) &&
           !nav_find_agent(system, (int32_t)nav_agent_count(system) - 1)) {
        system->agents->used -= sizeof(nav_agent);
    }
}

static void take_order(nav_route *route, nav_order order) {
    const bool moving = route->status == ACTL_ROUTE_MOVING;
    const bool same = route->leader == order.leader &&
                      (order.leader || (moving && nav_distance(route->goal, order.goal) == 0));
    route->distance = order.distance;
    if (same) {
        return;
    }
    const bool repeated = !order.leader && nav_distance(route->goal, order.goal) == 0;
    route->retries = repeated ? route->retries : 0;
    route->goal = order.goal;
    route->leader = order.leader;
    route->deaths = 0;
    if (moving && (route->phase == NAV_LINK || route->phase == NAV_LOCAL)) {
        // A change of mind in the middle of a jump would be a fall: it lands first.
        route->link_count = route->phase == NAV_LINK;
        route->failures = 0;
        route->best_cost = UINT32_MAX;
        route->end = NAV_NONE;
        route->seeks_change = 0;
        route->scope = NAV_NEARBY;
    } else {
        actli_nav_restart(route);
        // One that is sent again and again to a goal that fails waits longer each time.
        route->rest_ticks =
            (uint16_t)(route->retries > 1 ? nav_back_off(REST_TICKS, route->retries - 2U) : 0);
    }
}

/// Notes that a scene has the agent on this tick, and the first time sets the game's order
/// aside.
static nav_route *enter_scene(nav_agent *agent) {
    nav_route *route = &agent->route;
    if (agent->scene == NAV_NO_SCENE) {
        agent->postponed = (nav_order){route->goal, route->leader, route->distance, route->status};
        *route = (nav_route){0};
    }
    agent->scene = NAV_SCENE_RENEWED;
    return route;
}

void actli_nav_age_scene(nav_agent *agent) {
    ACTLI_ASSERT(agent->scene != NAV_NO_SCENE);
    if (agent->scene == NAV_SCENE_RENEWED) {
        agent->scene = NAV_SCENE;
        return;
    }
    const nav_order order = agent->postponed;
    *agent = (nav_agent){0};
    if (order.status != ACTL_ROUTE_NONE) {
        take_order(&agent->route, order);
        agent->route.status = (uint8_t)order.status;
    }
}

static void drop_if_idle(navigation *system, nav_agent *agent) {
    if (!agent->route.status && !agent->postponed.status) {
        *agent = (nav_agent){0};
        actli_nav_trim_agents(system);
    }
}

actl_result actli_nav_scene_goto(actl_stage *stage, actl_actor actor, actl_vec2 place) {
    const int32_t slot = actli_stage_slot(stage, actor);
    if (slot < 0 || !actli_point_is_valid(place)) {
        return ACTL_ERROR_ARGUMENT;
    }
    take_order(enter_scene(actli_nav_add_agent(nav_system(stage), (uint32_t)slot)),
               (nav_order){.goal = place});
    return ACTL_OK;
}

void actli_nav_scene_halt(actl_stage *stage, actl_actor actor) {
    nav_agent *agent = nav_agent_of(stage, actor);
    if (agent) {
        *enter_scene(agent) = (nav_route){0};
        drop_if_idle(nav_system(stage), agent);
    }
}

actl_route_status actli_nav_scene_route_status(const actl_stage *stage, actl_actor actor) {
    const nav_agent *agent = nav_agent_of(stage, actor);
    return agent && agent->scene ? (actl_route_status)agent->route.status : ACTL_ROUTE_NONE;
}

static actl_result store_order(actl_stage *stage, actl_actor actor, nav_order order) {
    const int32_t slot = actli_stage_slot(stage, actor);
    if (slot < 0) {
        return ACTL_ERROR_NOT_FOUND;
    }
    if (order.status && !actli_stage_is_busy(stage) &&
        !actli_nav_planner(stage, actli_stage_actors(stage)[slot].archetype, NULL)) {
        return ACTL_ERROR_MEMORY;
    }
    navigation *system = nav_system(stage);
    nav_agent *agent =
        order.status ? actli_nav_add_agent(system, (uint32_t)slot) : nav_find_agent(system, slot);
    if (!agent) {
        return ACTL_OK;
    }
    if (agent->scene) {
        agent->postponed = order;
    } else if (order.status) {
        take_order(&agent->route, order);
    } else {
        agent->route = (nav_route){0};
    }
    drop_if_idle(system, agent);
    return ACTL_OK;
}

/// Making a planner runs the game's behaviours, and one of them may destroy the stage.
static actl_result give_order(actl_stage *stage, actl_actor actor, nav_order order) {
    actli_stage_hold(stage);
    const actl_result result = store_order(stage, actor, order);
    actli_stage_release(stage);
    return result;
}

actl_result actl_stage_goto(actl_stage *stage, actl_actor actor, actl_vec2 place) {
    return stage && actli_point_is_valid(place)
               ? give_order(stage, actor, (nav_order){.goal = place, .status = ACTL_ROUTE_MOVING})
               : ACTL_ERROR_ARGUMENT;
}

actl_result actl_stage_follow(actl_stage *stage, actl_actor actor, actl_actor leader,
                              float distance) {
    if (!stage || actor == leader || !(distance >= 0 && distance <= ACTL_MAX_COORDINATE)) {
        return ACTL_ERROR_ARGUMENT;
    }
    const nav_order order = {.leader = leader, .distance = distance, .status = ACTL_ROUTE_MOVING};
    return actli_stage_slot(stage, leader) < 0 ? ACTL_ERROR_NOT_FOUND
                                               : give_order(stage, actor, order);
}

actl_result actl_stage_halt(actl_stage *stage, actl_actor actor) {
    return stage ? give_order(stage, actor, (nav_order){0}) : ACTL_ERROR_ARGUMENT;
}

/// The game's order, or else a scene's.
static nav_order order_of(const actl_stage *stage, actl_actor actor) {
    const nav_agent *agent = nav_agent_of(stage, actor);
    if (!agent) {
        return (nav_order){0};
    }
    return agent->postponed.status
               ? agent->postponed
               : (nav_order){.leader = agent->route.leader, .status = agent->route.status};
}

actl_route_status actl_stage_route_status(const actl_stage *stage, actl_actor actor) {
    return (actl_route_status)order_of(stage, actor).status;
}

bool actl_stage_is_planning(const actl_stage *stage, actl_actor actor) {
    const nav_agent *agent = nav_agent_of(stage, actor);
    return agent && agent->route.task;
}

actl_actor actl_stage_leader(const actl_stage *stage, actl_actor actor) {
    return order_of(stage, actor).leader;
}

const char *actl_route_status_name(actl_route_status status) {
    static const char names[][8] = {"none", "moving", "arrived", "no_way", "stuck"};
    return names[(size_t)status < ACTLI_COUNT(names) ? status : ACTL_ROUTE_NONE];
}
