// Navigation as a part of the stage.
#include "systems/navigation/pilot.h"

static actl_result create(void *self, actl_stage *stage, const actl_stage_desc *desc,
                          actl_error *error) {
    (void)desc;
    navigation *part = self;
    part->travellers =
        actli_stage_region(stage, actli_stage_capacity(stage) * sizeof(nav_traveller));
    if (!part->travellers) {
        return actli_fail(error, ACTL_ERROR_MEMORY, "out of memory");
    }
    part->travellers->used = 0;
    return ACTL_OK;
}

static void destroy(void *self, actl_stage *stage) {
    (void)stage;
    navigation *part = self;
    while (part->routes) {
        actli_nav_forget_routes(part, part->routes->lab.kind);
    }
}

static void changed(void *self, actl_stage *stage, uint32_t slot, actli_change change) {
    (void)stage;
    nav_traveller *traveller = nav_find(self, (int32_t)slot);
    if (traveller && change == ACTLI_REMOVED) {
        *traveller = (nav_traveller){0};
        actli_nav_trim(self);
    } else if (traveller && traveller->nav.status == ACTL_ROUTE_MOVING) {
        actli_nav_restart(&traveller->nav);
        traveller->nav.deaths = (uint8_t)(traveller->nav.deaths + (change == ACTLI_DIED));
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

static void drive(navigation *part, pilot driver) {
    actl_intent *intent = &actli_stage_intents(driver.stage)[driver.slot];
    const uint16_t locked_presses = intent->locked_presses;
    driver.locked = intent->locked;
    actli_nav_heed_threats(&driver, part);
    actli_nav_drive(&driver, intent);
    intent->locked = driver.locked;
    intent->locked_presses = locked_presses;
}

static void think(void *self, actl_stage *stage) {
    const actli_actor *actors = actli_stage_actors(stage);
    navigation *part = self;
    if (nav_count(part)) {
        actli_nav_list_threats(part, stage);
    }
    for (uint32_t slot = 0; slot < nav_count(self); slot++) {
        nav_traveller *traveller = nav_find(self, (int32_t)slot);
        if (!traveller) {
            continue;
        }
        if (traveller->scene) {
            actli_nav_age_scene(traveller);
        }
        navigator *nav = &traveller->nav;
        if (nav->leader && actli_stage_slot(stage, nav->leader) < 0) {
            *nav = (navigator){0};
        } else if ((nav->leader || nav->status == ACTL_ROUTE_MOVING) && !actors[slot].dead_ticks &&
                   !actors[slot].unborn) {
            drive(part, nav_pilot(stage, slot, nav));
        }
    }
    actli_nav_trim(self);
}

static void heard(void *self, actl_stage *stage, const actl_event *event, uint32_t job) {
    (void)stage;
    navigation *part = self;
    if (job == ACTLI_NO_JOB && part->reacher && event->actor == part->reacher) {
        part->reacher_died |= event->type == ACTL_EVENT_DEATH;
        part->reacher_finished |= event->type == ACTL_EVENT_GOAL;
    }
}

static void moveset_changed(void *self, actl_stage *stage, uint16_t kind) {
    for (uint32_t slot = 0; slot < nav_count(self); slot++) {
        nav_traveller *traveller = nav_find(self, (int32_t)slot);
        if (traveller && traveller->nav.status == ACTL_ROUTE_MOVING &&
            actli_stage_actors(stage)[slot].kind == kind) {
            actli_nav_restart(&traveller->nav);
        }
    }
    if (actli_nav_forget_routes(self, kind)) {
        actli_nav_routes(stage, kind, NULL);
    }
}

const actli_system actli_navigation_system = {.name = "navigation",
                                              .size = sizeof(navigation),
                                              .create = create,
                                              .destroy = destroy,
                                              .changed = changed,
                                              .command = command,
                                              .think = think,
                                              .heard = heard,
                                              .archive = actli_nav_archive,
                                              .moveset_changed = moveset_changed};
