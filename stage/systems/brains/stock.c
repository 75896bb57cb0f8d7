// The stock atoms and methods. "The player" is the nearest one that is alive.
#include "brains.h"

#include <actionctl/navigation.h>
#include <actionctl/stage_combat.h>
#include <actionctl/stage_script.h>
#include <math.h>
#include <string.h>

// In metres.
static const float default_sight = 10;
static const float longest_sight = 250;
static const float stride = 4;         ///< How far ahead a walk's target is.
static const float ledge_depth = 0.6F; ///< Of a drop that counts as a ledge.
static const float footstep = 0.4F;
static const float footstep_rise = 0.5F;

static actli_thinker *thinker(const actl_brain_call *call) {
    return call->data;
}

static const actl_body *body_of(const actl_brain_call *call) {
    return actli_stage_body(thinker(call)->stage, thinker(call)->slot);
}

static const actl_moveset *moveset_of(const actl_brain_call *call) {
    return actli_stage_moveset(thinker(call)->stage, thinker(call)->slot);
}

static actl_controller *controller_of(const actl_brain_call *call) {
    return actli_stage_controller(thinker(call)->stage, thinker(call)->slot);
}

static float facing_of(const actl_brain_call *call) {
    return actl_get_active(moveset_of(call), controller_of(call), 0).facing;
}

static const actli_actor *actor_of(const actl_brain_call *call) {
    return &actli_stage_actors(thinker(call)->stage)[thinker(call)->slot];
}

static float distance_to(const actl_brain_call *call, actl_vec2 point) {
    const actl_vec2 feet = body_of(call)->position;
    return sqrtf((point.x - feet.x) * (point.x - feet.x) + (point.y - feet.y) * (point.y - feet.y));
}

/// NULL if there is none. `id` may be NULL.
static const actl_body *player_of(const actl_brain_call *call, actl_actor *id) {
    const actl_stage *stage = thinker(call)->stage;
    const actli_actor *actors = actli_stage_actors(stage);
    const uint32_t count = actli_stage_player_end(stage);
    const actl_body *nearest = NULL;
    for (uint32_t slot = 0; slot < count; slot++) {
        if (!actors[slot].player || !actors[slot].id || actors[slot].dead_ticks ||
            slot == thinker(call)->slot) {
            continue;
        }
        const actl_body *body = actli_stage_body(stage, slot);
        if (!nearest || distance_to(call, body->position) < distance_to(call, nearest->position)) {
            nearest = body;
            if (id) {
                *id = actors[slot].id;
            }
        }
    }
    return nearest;
}

/// Whether this is the first time that it is asked for the call's name.
static bool is_first_time(const actl_brain_call *call) {
    actli_brain_file *file = thinker(call)->file;
    for (size_t i = 0; i < file->noted_count; i++) {
        if (file->noted[i] == call->name) {
            return false;
        }
    }
    if (file->noted_count == ACTLI_MAX_NOTED_NAMES) {
        return false;
    }
    file->noted[file->noted_count++] = call->name;
    return true;
}

static actli_file_place source_of(const actl_brain_call *call) {
    return (actli_file_place){.file = thinker(call)->file->path, .line = call->line};
}

/// Says once that a name's ending means nothing to this actor, unless `known`.
static void warn_unless(const actl_brain_call *call, bool known, const char *problem) {
    if (known) {
        return;
    }
    actli_stage_warn(thinker(call)->stage, source_of(call), thinker(call)->actor, "'%s': %s",
                     call->name, problem);
    if (is_first_time(call)) {
        actl_events_push(actli_stage_event_buffer(thinker(call)->stage),
                         &(actl_event){.type = ACTL_EVENT_WARNING,
                                       .actor = thinker(call)->actor,
                                       .name = call->name,
                                       .detail = problem});
    }
}

static bool sees_player(const actl_brain_call *call) {
    const actl_body *player = player_of(call, NULL);
    const actl_body *body = body_of(call);
    const actl_level_object *object = actli_actor_object(thinker(call)->stage, thinker(call)->slot);
    const double sight = object ? actli_stage_number(thinker(call)->stage, object, "sight",
                                                     default_sight, 0, longest_sight)
                                : default_sight;
    if (!player || distance_to(call, player->position) > sight) {
        return false;
    }
    const actl_vec2 eye = {body->position.x, body->position.y + 0.75F * body->size.y};
    const actl_vec2 ray = {player->position.x - eye.x,
                           player->position.y + 0.75F * player->size.y - eye.y};
    return !actl_world_cast(actl_stage_world(thinker(call)->stage), eye, (actl_vec2){0, 0}, ray,
                            false, NULL);
}

static bool player_within(const actl_brain_call *call) {
    const actl_body *player = player_of(call, NULL);
    return player && distance_to(call, player->position) <= call->number;
}

static bool player_ahead(const actl_brain_call *call) {
    const actl_body *player = player_of(call, NULL);
    return player && (player->position.x - body_of(call)->position.x) * facing_of(call) >= 0;
}

static bool player_level(const actl_brain_call *call) {
    const actl_body *player = player_of(call, NULL);
    return player && fabsf(player->position.y - body_of(call)->position.y) <= body_of(call)->size.y;
}

static bool home_within(const actl_brain_call *call) {
    return distance_to(call, actor_of(call)->home) <= call->number;
}

static bool hazard_in(const actl_stage *stage, actl_bounds box) {
    actl_shape shapes[16];
    const size_t count =
        actl_world_gather(actl_stage_world(stage), box, shapes, ACTLI_COUNT(shapes));
    for (size_t i = 0; i < count && i < ACTLI_COUNT(shapes); i++) {
        const actl_bounds other = shapes[i].bounds;
        const actl_level_shape *shape =
            actl_level_shape_at(actl_stage_level(stage), (size_t)shapes[i].tag - 1);
        if (shape && shape->role == ACTL_ROLE_HAZARD && other.min.x < box.max.x &&
            other.max.x > box.min.x && other.min.y < box.max.y && other.max.y > box.min.y) {
            return true;
        }
    }
    return false;
}

/// Whether there is ground under each of a few steps, to where the whole body is `reach` further.
static bool has_footing(const actl_stage *stage, const actl_body *body, float reach) {
    const int steps = 1 + (int)fminf(fabsf(reach) / footstep, 32);
    const float fall = footstep_rise + ledge_depth;
    float y = body->position.y;
    for (int step = 1; step <= steps; step++) {
        const actl_vec2 from = {body->position.x + reach * (float)step / (float)steps,
                                y + footstep_rise};
        actl_cast cast;
        if (!actl_world_cast(actl_stage_world(stage), from, (actl_vec2){body->size.x, 0},
                             (actl_vec2){0, -fall}, true, &cast)) {
            return false;
        }
        y = from.y - fall * cast.fraction;
    }
    return true;
}

/// It looks further ahead the faster it goes, so that there is room to stop.
static bool at_ledge(const actl_brain_call *call) {
    const actl_body *body = body_of(call);
    const actl_vec2 feet = body->position;
    const float side = facing_of(call);
    const float look = 0.05F + 0.08F * fabsf(body->velocity.x);
    const float x = feet.x + side * (body->size.x / 2 + 2 * look);
    return body->on_ground &&
           (!has_footing(thinker(call)->stage, body, side * (body->size.x + look)) ||
            hazard_in(thinker(call)->stage,
                      (actl_bounds){{fminf(feet.x, x), feet.y - 0.05F},
                                    {fmaxf(feet.x, x), feet.y + body->size.y}}));
}

static bool at_wall(const actl_brain_call *call) {
    return (float)body_of(call)->on_wall == facing_of(call);
}

static bool on_ground(const actl_brain_call *call) {
    return body_of(call)->on_ground;
}

static actl_route_status status_of(const actl_brain_call *call) {
    return actl_stage_route_status(thinker(call)->stage, thinker(call)->actor);
}

static bool arrived(const actl_brain_call *call) {
    return status_of(call) == ACTL_ROUTE_ARRIVED;
}

static bool no_way(const actl_brain_call *call) {
    return status_of(call) == ACTL_ROUTE_NO_WAY || status_of(call) == ACTL_ROUTE_STUCK;
}

static bool sent(const actl_brain_call *call) {
    return status_of(call) == ACTL_ROUTE_MOVING &&
           !actl_stage_leader(thinker(call)->stage, thinker(call)->actor);
}

static bool after(const actl_brain_call *call) {
    return (float)call->agent->ticks >= call->number;
}

static bool health_below(const actl_brain_call *call) {
    actl_combat_info info;
    return actl_stage_combat_info(thinker(call)->stage, thinker(call)->actor, &info) == ACTL_OK &&
           info.max_health > 0 && info.health < call->number;
}

static bool fact(const actl_brain_call *call) {
    const int32_t id = actl_find_fact(moveset_of(call), call->argument);
    warn_unless(call, id >= 0, "the moveset has no such fact");
    return id >= 0 && actl_get_fact(moveset_of(call), controller_of(call), id);
}

static bool doing(const actl_brain_call *call) {
    const int32_t action = actl_find_action(moveset_of(call), call->argument);
    warn_unless(call, action >= 0, "the moveset has no such action");
    for (int32_t layer = 0; action >= 0 && layer < ACTL_MAX_LAYERS; layer++) {
        if (actl_get_active(moveset_of(call), controller_of(call), layer).action == action) {
            return true;
        }
    }
    return false;
}

static bool flag(const actl_brain_call *call) {
    const actl_stage *stage = thinker(call)->stage;
    warn_unless(call, actl_stage_script(stage), "the stage has no script to keep flags in");
    const bool set = actl_runner_get(actl_stage_runner(stage), NULL, call->argument) != 0;
    const char *meant = !set && is_first_time(call)
                            ? actl_script_similar_flag(actl_stage_script(stage), call->argument)
                            : NULL;
    if (meant) {
        actli_stage_warn(stage, source_of(call), thinker(call)->actor,
                         "'%s': no scenario sets that flag; did you mean 'flag_%s'?", call->name,
                         meant);
    }
    return set;
}

static bool running(const actl_brain_call *call) {
    const actl_stage *stage = thinker(call)->stage;
    const bool runs = actl_runner_find(actl_stage_runner(stage), call->argument) != 0;
    warn_unless(call, runs || actl_script_has_scene(actl_stage_script(stage), call->argument),
                "no script has such a scenario");
    return runs;
}

static void face(const actl_brain_call *call, float side) {
    actl_face(moveset_of(call), controller_of(call), side < 0 ? -1 : 1);
}

static void turn(const actl_brain_call *call) {
    face(call, -facing_of(call));
}

static void face_player(const actl_brain_call *call) {
    const actl_body *player = player_of(call, NULL);
    if (player) {
        face(call, player->position.x - body_of(call)->position.x);
    }
}

static void halt(const actl_brain_call *call) {
    actl_stage_halt(thinker(call)->stage, thinker(call)->actor);
}

static void walk(const actl_brain_call *call) {
    const actl_vec2 feet = body_of(call)->position;
    actl_intent *intent = actl_stage_thinker_intent(thinker(call)->stage);
    halt(call);
    intent->has_target = true;
    intent->target = (actl_vec2){feet.x + stride * facing_of(call), feet.y};
}

static void flee(const actl_brain_call *call) {
    const actl_body *player = player_of(call, NULL);
    halt(call);
    if (player) {
        face(call, body_of(call)->position.x - player->position.x);
    }
    if (player && !at_ledge(call)) {
        walk(call);
    }
}

static void follow(const actl_brain_call *call) {
    actl_actor player = 0;
    if (player_of(call, &player)) {
        actl_stage_follow(thinker(call)->stage, thinker(call)->actor, player, call->number);
    } else {
        halt(call);
    }
}

static void go_home(const actl_brain_call *call) {
    actl_stage_goto(thinker(call)->stage, thinker(call)->actor, actor_of(call)->home);
}

static void go_to(const actl_brain_call *call) {
    const actl_level_object *object =
        actl_level_object_find(actl_stage_level(thinker(call)->stage), call->argument);
    warn_unless(call, object, "the level has no such object");
    if (object) {
        actl_stage_goto(thinker(call)->stage, thinker(call)->actor, object->position);
    }
}

static void request(const actl_brain_call *call) {
    const int32_t signal = actl_find_signal(moveset_of(call), call->argument);
    warn_unless(call, signal >= 0, "no action listens to that signal");
    actl_request(moveset_of(call), controller_of(call), signal, 0);
}

static void hold(const actl_brain_call *call) {
    const actl_button button = actl_button_find(call->argument);
    warn_unless(call, button != 0, "there is no such button");
    actl_stage_thinker_intent(thinker(call)->stage)->held |= (uint16_t)button;
}

static void run(const actl_brain_call *call) {
    const actl_stage *stage = thinker(call)->stage;
    if (!running(call) && actl_script_has_scene(actl_stage_script(stage), call->argument)) {
        actl_runner *runner = actl_stage_runner(stage);
        const uint32_t scene =
            actl_runner_start(actl_stage_script(stage), runner, &ACTL_TEXT(call->argument), NULL);
        actl_runner_set_actor(runner, scene, call->actor);
        warn_unless(call, scene != 0, "it is no scenario, needs arguments, or finds no room");
    }
}

static void put_flag(const actl_brain_call *call) {
    const float value = call->name[0] == 's' ? 1 : 0;
    warn_unless(call,
                actl_runner_set(actl_stage_runner(thinker(call)->stage), NULL, call->argument,
                                value) == ACTL_OK,
                "the stage has no script, or no room for the flag");
}

static void put_fact(const actl_brain_call *call) {
    const int32_t id = actl_find_fact(moveset_of(call), call->argument);
    warn_unless(call,
                actl_set_fact(moveset_of(call), controller_of(call), id, call->name[0] == 's') ==
                    ACTL_OK,
                "the moveset has no such plain fact");
}

static void emit(const actl_brain_call *call) {
    actl_events_push(actli_stage_event_buffer(thinker(call)->stage),
                     &(actl_event){.type = ACTL_EVENT_EMIT,
                                   .actor = thinker(call)->actor,
                                   .name = call->argument,
                                   .vector = body_of(call)->position});
}

static const actl_brain_binding stock[] = {
    {"sees_player", .atom = sees_player},
    {"player_within_#", .atom = player_within},
    {"player_ahead", .atom = player_ahead},
    {"player_level", .atom = player_level},
    {"home_within_#", .atom = home_within},
    {"at_ledge", .atom = at_ledge},
    {"at_wall", .atom = at_wall},
    {"on_ground", .atom = on_ground},
    {"arrived", .atom = arrived},
    {"no_way", .atom = no_way},
    {"sent", .atom = sent},
    {"after_#", .atom = after},
    {"health_below_#", .atom = health_below},
    {"fact_*", .atom = fact},
    {"doing_*", .atom = doing},
    {"flag_*", .atom = flag},
    {"running_*", .atom = running},
    {"walk", .method = walk},
    {"turn", .method = turn},
    {"face_player", .method = face_player},
    {"flee", .method = flee},
    {"chase", .method = follow},
    {"follow_#", .method = follow},
    {"go_home", .method = go_home},
    {"go_to_*", .method = go_to},
    {"halt", .method = halt},
    {"request_*", .method = request},
    {"hold_*", .method = hold},
    {"run_*", .method = run},
    {"set_flag_*", .method = put_flag},
    {"clear_flag_*", .method = put_flag},
    {"set_fact_*", .method = put_fact},
    {"clear_fact_*", .method = put_fact},
    {"emit_*", .method = emit},
};

const actl_brain_binding *actl_stage_brain_bindings(size_t *count) {
    if (count) {
        *count = ACTLI_COUNT(stock);
    }
    return stock;
}

bool actli_method_navigates(const char *name) {
    for (size_t i = 0; i < ACTLI_COUNT(stock); i++) {
        actl_method_fn *method = stock[i].method;
        if ((method == follow || method == go_home || method == go_to) &&
            strncmp(name, stock[i].name, strcspn(stock[i].name, "*#")) == 0) {
            return true;
        }
    }
    return false;
}
