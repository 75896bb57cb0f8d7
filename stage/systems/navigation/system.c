// The hooks through which the stage runs navigation.
#include "agent.h"

static actl_result create(void *self, actl_stage *stage, const actl_stage_desc *desc,
                          actl_error *error) {
    (void)desc;
    navigation *system = self;
    system->agents = actli_stage_region(stage, actli_stage_capacity(stage) * sizeof(nav_agent));
    if (!system->agents) {
        return actli_fail_memory(error);
    }
    system->agents->used = 0;
    return ACTL_OK;
}

static void destroy(void *self, actl_stage *stage) {
    (void)stage;
    for (int32_t archetype = 0; archetype < ACTLI_MAX_ARCHETYPES; archetype++) {
        actli_nav_free_planner(self, (uint16_t)archetype);
    }
}

static void entered_room(void *self, actl_stage *stage, const actl_room_entry *entry) {
    for (uint32_t slot = 0; slot < nav_agent_count(self); slot++) {
        nav_agent *agent = nav_find_agent(self, (int32_t)slot);
        if (!agent) {
            continue;
        }
        // A goal is a place in the old room, which only an edge relates to the new one.
        const nav_route old = agent->route;
        const actl_vec2 goal = {old.goal.x + entry->shift.x, old.goal.y + entry->shift.y};
        const actl_actor actor = actli_stage_actors(stage)[slot].id;
        *agent = (nav_agent){0};
        if (old.leader) {
            (void)actl_stage_follow(stage, actor, old.leader, old.distance);
        } else if (entry->over_edge && old.status == ACTL_ROUTE_MOVING) {
            (void)actl_stage_goto(stage, actor, goal);
        }
    }
    actli_nav_trim_agents(self);
}

static void changed(void *self, actl_stage *stage, uint32_t slot, actli_change change) {
    (void)stage;
    nav_agent *agent = nav_find_agent(self, (int32_t)slot);
    if (agent && change == ACTLI_REMOVED) {
        *agent = (nav_agent){0};
        actli_nav_trim_agents(self);
    } else if (agent && agent->route.status == ACTL_ROUTE_MOVING) {
        actli_nav_restart(&agent->route);
        agent->route.deaths = (uint8_t)(agent->route.deaths + (change == ACTLI_DIED));
    }
}

static actl_result command(void *self, actl_stage *stage, uint32_t slot, const actl_command *line) {
    (void)self;
    const actl_actor actor = actli_stage_actors(stage)[slot].id;
    if (line->type == ACTL_COMMAND_TARGET || line->type == ACTL_COMMAND_STOP) {
        return actl_stage_halt(stage, actor);
    }
    return line->type == ACTL_COMMAND_GOTO ? actl_stage_goto(stage, actor, line->point) : ACTL_OK;
}

static void drive(navigation *system, nav_context context) {
    actl_intent *intent = &actli_stage_intents(context.stage)[context.slot];
    const uint16_t locked_presses = intent->locked_presses;
    context.locked = intent->locked;
    actli_nav_gather_threats(&context, system);
    actli_nav_follow_path(&context, intent);
    intent->locked = context.locked;
    intent->locked_presses = locked_presses;
}

static void think(void *self, actl_stage *stage) {
    const actli_actor *actors = actli_stage_actors(stage);
    navigation *system = self;
    if (nav_agent_count(system)) {
        actli_nav_list_harmful_actors(system, stage);
    }
    for (uint32_t slot = 0; slot < nav_agent_count(self); slot++) {
        nav_agent *agent = nav_find_agent(self, (int32_t)slot);
        if (!agent) {
            continue;
        }
        if (agent->scene) {
            actli_nav_age_scene(agent);
        }
        nav_route *route = &agent->route;
        if (route->leader && actli_stage_slot(stage, route->leader) < 0) {
            *route = (nav_route){0};
        } else if ((route->leader || route->status == ACTL_ROUTE_MOVING) &&
                   !actors[slot].dead_ticks && !actors[slot].just_spawned) {
            drive(system, nav_context_of(stage, slot, route));
        }
    }
    actli_nav_trim_agents(self);
}

static void moveset_set(void *self, actl_stage *stage, uint32_t slot) {
    changed(self, stage, slot, ACTLI_TELEPORTED);
}

static void moveset_changed(void *self, actl_stage *stage, uint16_t archetype) {
    for (uint32_t slot = 0; slot < nav_agent_count(self); slot++) {
        nav_agent *agent = nav_find_agent(self, (int32_t)slot);
        if (agent && agent->route.status == ACTL_ROUTE_MOVING &&
            actli_stage_actors(stage)[slot].archetype == archetype) {
            actli_nav_restart(&agent->route);
        }
    }
    if (actli_nav_free_planner(self, archetype)) {
        actli_nav_planner(stage, archetype, NULL);
    }
}

const actli_system actli_navigation_system = {.name = "navigation",
                                              .size = sizeof(navigation),
                                              .create = create,
                                              .destroy = destroy,
                                              .room_changed = destroy,
                                              .entered_room = entered_room,
                                              .changed = changed,
                                              .command = command,
                                              .think = think,
                                              .moveset_set = moveset_set,
                                              .archive = actli_nav_archive,
                                              .moveset_changed = moveset_changed};
