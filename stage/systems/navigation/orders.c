// Giving actors goals: the game's calls, and those of scenes, which come first while they last.
#include "runtime/runtime.h"
#include "systems/navigation/pilot.h"
#include "systems/navigation/scenes.h"

nav_traveller *actli_nav_claim(navigation *part, uint32_t slot) {
    nav_traveller *all = part->travellers->data;
    for (uint32_t i = nav_count(part); i <= slot; i++) {
        all[i] = (nav_traveller){0};
        part->travellers->used += sizeof *all;
    }
    return &all[slot];
}

void actli_nav_trim(navigation *part) {
    while (nav_count(part) && !nav_find(part, (int32_t)nav_count(part) - 1)) {
        part->travellers->used -= sizeof(nav_traveller);
    }
}

static void take_order(navigator *nav, nav_order order) {
    const bool moving = nav->status == ACTL_ROUTE_MOVING;
    const bool same = nav->leader == order.leader &&
                      (order.leader || (moving && nav_distance(nav->goal, order.goal) == 0));
    nav->distance = order.distance;
    if (same) {
        return;
    }
    nav->goal = order.goal;
    nav->leader = order.leader;
    nav->deaths = 0;
    if (moving && (nav->phase == NAV_LINK || nav->phase == NAV_OWN)) {
        // A change of mind in the middle of a leap would be a fall: it lands first.
        nav->link_count = nav->phase == NAV_LINK;
        nav->setbacks = 0;
        nav->best_cost = UINT32_MAX;
        nav->end = NAV_NONE;
    } else {
        actli_nav_restart(nav);
    }
}

/// Notes that a scene has the traveller on this tick, and the first time sets the game's order
/// aside.
static navigator *enter_scene(nav_traveller *traveller) {
    navigator *nav = &traveller->nav;
    if (traveller->scene == NAV_NO_SCENE) {
        traveller->postponed = (nav_order){nav->goal, nav->leader, nav->distance, nav->status};
        *nav = (navigator){0};
    }
    traveller->scene = NAV_SCENE_RENEWED;
    return nav;
}

void actli_nav_age_scene(nav_traveller *traveller) {
    if (traveller->scene != NAV_SCENE) {
        traveller->scene = traveller->scene == NAV_SCENE_RENEWED ? NAV_SCENE : NAV_NO_SCENE;
        return;
    }
    const nav_order order = traveller->postponed;
    *traveller = (nav_traveller){0};
    if (order.status != ACTL_ROUTE_NONE) {
        take_order(&traveller->nav, order);
        traveller->nav.status = (uint8_t)order.status;
    }
}

static void tidy(navigation *part, nav_traveller *traveller) {
    if (!traveller->nav.status && !traveller->postponed.status) {
        *traveller = (nav_traveller){0};
        actli_nav_trim(part);
    }
}

static bool in_range(actl_vec2 place) {
    return fabsf(place.x) <= ACTL_MAX_COORDINATE && fabsf(place.y) <= ACTL_MAX_COORDINATE;
}

actl_result actli_scene_goto(actl_stage *stage, uint32_t slot, actl_vec2 place) {
    if (!in_range(place)) {
        return ACTL_ERROR_ARGUMENT;
    }
    take_order(enter_scene(actli_nav_claim(nav_part(stage), slot)), (nav_order){.goal = place});
    return ACTL_OK;
}

void actli_scene_halt(actl_stage *stage, uint32_t slot) {
    nav_traveller *traveller = nav_find(nav_part(stage), (int32_t)slot);
    if (traveller) {
        *enter_scene(traveller) = (navigator){0};
        tidy(nav_part(stage), traveller);
    }
}

actl_route_status actli_scene_route_status(const actl_stage *stage, uint32_t slot) {
    const nav_traveller *traveller = nav_find(nav_part(stage), (int32_t)slot);
    return traveller && traveller->scene ? (actl_route_status)traveller->nav.status
                                         : ACTL_ROUTE_NONE;
}

static actl_result store_order(actl_stage *stage, actl_actor actor, nav_order order) {
    const int32_t slot = actli_stage_slot(stage, actor);
    if (slot < 0) {
        return ACTL_ERROR_NOT_FOUND;
    }
    if (order.status && !stage->busy &&
        !actli_nav_routes(stage, actli_stage_actors(stage)[slot].kind, NULL)) {
        return ACTL_ERROR_MEMORY;
    }
    navigation *part = nav_part(stage);
    nav_traveller *traveller =
        order.status ? actli_nav_claim(part, (uint32_t)slot) : nav_find(part, slot);
    if (!traveller) {
        return ACTL_OK;
    }
    if (traveller->scene) {
        traveller->postponed = order;
    } else if (order.status) {
        take_order(&traveller->nav, order);
    } else {
        traveller->nav = (navigator){0};
    }
    tidy(part, traveller);
    return ACTL_OK;
}

/// Building a graph runs the game's behaviours, and one of them may destroy the stage.
static actl_result give_order(actl_stage *stage, actl_actor actor, nav_order order) {
    actli_stage_hold(stage);
    const actl_result result = store_order(stage, actor, order);
    actli_stage_release(stage);
    return result;
}

actl_result actl_stage_goto(actl_stage *stage, actl_actor actor, actl_vec2 place) {
    return stage && in_range(place)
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
    const nav_traveller *traveller =
        stage ? nav_find(nav_part(stage), actli_stage_slot(stage, actor)) : NULL;
    if (!traveller) {
        return (nav_order){0};
    }
    return traveller->postponed.status
               ? traveller->postponed
               : (nav_order){.leader = traveller->nav.leader, .status = traveller->nav.status};
}

actl_route_status actl_stage_route_status(const actl_stage *stage, actl_actor actor) {
    return (actl_route_status)order_of(stage, actor).status;
}

actl_actor actl_stage_leader(const actl_stage *stage, actl_actor actor) {
    return order_of(stage, actor).leader;
}

const char *actl_route_status_name(actl_route_status status) {
    static const char names[][8] = {"none", "moving", "arrived", "no_way", "stuck"};
    return names[(size_t)status < ACTLI_COUNT(names) ? status : ACTL_ROUTE_NONE];
}
