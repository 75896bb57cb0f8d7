// The hooks through which the stage runs navigation.
#include "agent.h"

#include <actionctl/stage_script.h>

static actl_result create(void *self, actl_stage *stage, const actl_stage_desc *desc,
                          actl_error *error) {
    (void)desc;
    navigation *system = self;
    system->agents = actli_stage_region(stage, actli_stage_capacity(stage) * sizeof(nav_agent));
    system->nodes = actli_stage_region(stage, NAV_LOCAL_NODES * sizeof(nav_kept_node));
    actli_region *known = actli_stage_region(stage, NAV_MAX_KNOWN_PARTS * sizeof(nav_part));
    const actli_region *schedule = actli_stage_region(stage, sizeof(nav_schedule));
    if (!system->agents || !system->nodes || !known || !schedule) {
        return actli_fail_memory(error);
    }
    system->agents->used = system->nodes->used = known->used = 0;
    system->schedule = schedule->data;
    system->budget =
        (nav_budget){.stage = stage, .known = known, .ledger = &system->schedule->ledger};
    system->cache.budget = &system->budget;
    return ACTL_OK;
}

/// Copying a room's world is the only work that grows with the map. Where a scene may start a walk,
/// it is done now and not in that tick.
static actl_result start(void *self, actl_stage *stage, const actl_stage_desc *desc,
                         actl_error *error) {
    (void)desc;
    navigation *system = self;
    return !actl_stage_runner(stage) || actli_nav_open_room(&system->cache, stage)
               ? ACTL_OK
               : actli_fail_memory(error);
}

static void destroy(void *self, actl_stage *stage) {
    (void)stage;
    navigation *system = self;
    for (int32_t archetype = 0; archetype < ACTLI_MAX_ARCHETYPES; archetype++) {
        actli_nav_free_planner(system, (uint16_t)archetype);
    }
    actli_nav_free_cache(&system->cache);
    actli_arena_release(&system->arena);
}

/// Planners and cached parts stay. If there is no memory for the room, the next route tries again.
static void room_changed(void *self, actl_stage *stage) {
    navigation *system = self;
    if (system->cache.rooms_built) {
        (void)actli_nav_open_room(&system->cache, stage);
    }
}

/// If there is no memory for the parts, the next route tries again.
static void restored(void *self, actl_stage *stage) {
    (void)stage;
    (void)actli_nav_rebuild(&((navigation *)self)->budget);
}

static void entered_room(void *self, actl_stage *stage, const actl_room_entry *entry) {
    actli_nav_forget(&((navigation *)self)->budget);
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

static void think(void *self, actl_stage *stage) {
    (void)stage;
    actli_nav_take_turns(self);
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
    navigation *system = self;
    actli_nav_forget(&system->budget);
    actli_nav_empty_cache(&system->cache);
    if (actli_nav_free_planner(system, archetype)) {
        actli_nav_planner(stage, archetype, NULL);
    }
}

const actli_system actli_navigation_system = {.name = "navigation",
                                              .size = sizeof(navigation),
                                              .create = create,
                                              .destroy = destroy,
                                              .start = start,
                                              .room_changed = room_changed,
                                              .restored = restored,
                                              .entered_room = entered_room,
                                              .changed = changed,
                                              .command = command,
                                              .think = think,
                                              .moveset_set = moveset_set,
                                              .archive = actli_nav_archive,
                                              .moveset_changed = moveset_changed};
