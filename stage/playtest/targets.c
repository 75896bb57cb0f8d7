// What there is to visit. Targets are never forgotten, and a scan tells which of them are there
// now.
#include "actli_names.h"
#include "explorer.h"

#include <actionctl/objects.h>
#include <actionctl/rooms.h>
#include <actionctl/stage_combat.h>
#include <actionctl/stage_script.h>

// In metres.
static const float striking_reach = 0.6F; ///< From a breakable solid.
static const float fighting_reach = 2.5F; ///< From an opponent.
static const float crossing_length = 4;   ///< Of the edge that one crossing stands for.
static const float scan_margin = 64;      ///< Around the level, for objects that were added.
/// Crossings upward are told apart by their speed, in steps of this many metres a second.
static const float crossing_speed = 5;

target *actli_explorer_target(explorer *self, target prototype, uint64_t id) {
    const uint64_t key = target_key(prototype.room, prototype.kind, id);
    const int32_t index = index_map_find(&self->target_indexes, key);
    if (index >= 0) {
        return &self->targets.items[index];
    }
    prototype.name = actli_arena_text(&self->arena, prototype.name ? prototype.name : "");
    prototype.way = -1;
    const bool added =
        prototype.name && ACTLI_APPEND(&self->arena, &self->targets, prototype) &&
        index_map_add(&self->target_indexes, &self->arena, key, (int32_t)self->targets.count - 1);
    return added ? &self->targets.items[self->targets.count - 1] : NULL;
}

static actl_bounds join(actl_bounds a, actl_bounds b) {
    return (actl_bounds){{fminf(a.min.x, b.min.x), fminf(a.min.y, b.min.y)},
                         {fmaxf(a.max.x, b.max.x), fmaxf(a.max.y, b.max.y)}};
}

static bool is_sensor(actl_role role) {
    return role == ACTL_ROLE_PICKUP || role == ACTL_ROLE_CHECKPOINT || role == ACTL_ROLE_GOAL ||
           role == ACTL_ROLE_TRIGGER;
}

static bool has_scenario(const actl_level_object *object) {
    return object && *actl_level_text(object->properties, "scenario", "");
}

static bool is_prompt(const explorer *self, const actl_level_object *object) {
    return has_scenario(object) && actli_stage_truth(self->stage, object, "confirm", false);
}

static target *add_sensor(explorer *self, uint32_t room, const actl_level_shape *shape,
                          const actl_level_object *object, uint64_t tag) {
    const bool used_up =
        is_prompt(self, object) ||
        (has_scenario(object) && actli_stage_truth(self->stage, object, "once", true));
    const target sensor = {.kind = TARGET_SENSOR,
                           .role = shape->role,
                           .room = room,
                           .object = shape->object,
                           .name = object ? object->name : "",
                           .bounds = {shape->min, shape->max},
                           .on_entry = true,
                           .repeatable = (shape->role == ACTL_ROLE_TRIGGER && !used_up) ||
                                         (shape->role == ACTL_ROLE_PICKUP && object)};
    return actli_explorer_target(self, sensor, sensor_id(shape->object, shape->role, tag));
}

void actli_explorer_list_sensors(explorer *self) {
    for (uint32_t room = 0; room < actl_level_room_count(explorer_level(self)); room++) {
        const actl_level *level = actl_level_room_at(explorer_level(self), room);
        const actl_level_shape *shape;
        for (size_t i = 0; level && (shape = actl_level_shape_at(level, i)) != NULL; i++) {
            const actl_level_object *object =
                shape->object >= 0 ? actl_level_object_at(level, (size_t)shape->object) : NULL;
            target *sensor =
                is_sensor(shape->role) ? add_sensor(self, room, shape, object, i + 1) : NULL;
            if (sensor) {
                sensor->bounds = join(sensor->bounds, (actl_bounds){shape->min, shape->max});
                sensor->listed = shape->role != ACTL_ROLE_TRIGGER;
            }
        }
    }
}

/// Whether a term, or a scenario that it runs, asks for what the player may not have yet. `seen`
/// has the scenarios that have been read already.
static bool asks_for_key(explorer *self, const actl_term *term, index_map *seen) {
    const actl_scenario *scenario = actl_script_resolve(actl_stage_script(self->stage), term);
    if (scenario &&
        index_set_add(seen, &self->arena, actli_hash_text(ACTLI_HASH_SEED, scenario->name)) &&
        asks_for_key(self, &scenario->body, seen)) {
        return true;
    }
    bool asks = term->call && actli_is_one_of(term->call, "has take flag get carrying");
    const bool names_scenario = term->call && actli_is_one_of(term->call, "start become");
    for (uint32_t i = 0; i < term->count && !asks; i++) {
        const actl_term *argument = &term->arguments[i];
        asks = (argument->call || names_scenario) && asks_for_key(self, argument, seen);
    }
    return asks;
}

/// Whether a target of the current room is a lock.
static bool is_lock(explorer *self, const target *candidate) {
    if (candidate->repeatable || candidate->object < 0) {
        return false;
    }
    const actl_level_object *object = actl_stage_object_at(self->stage, (size_t)candidate->object);
    const bool fires = is_prompt(self, object) ? candidate->kind == TARGET_PROMPT
                                               : candidate->role == ACTL_ROLE_TRIGGER;
    index_map seen = {0};
    return fires && has_scenario(object) &&
           asks_for_key(self, &ACTL_TEXT(actl_level_text(object->properties, "scenario", "")),
                        &seen);
}

/// Notes that a target is there, and that it covers `bounds`. `found` may be NULL.
static void mark_present(explorer *self, target *found, actl_bounds bounds, uint64_t tag) {
    if (found) {
        found->bounds = found->present ? join(found->bounds, bounds) : bounds;
        found->tag = tag;
        found->present = true;
        found->is_lock = found->was_scanned ? found->is_lock : is_lock(self, found);
        found->was_scanned = true;
        self->layout += actli_hash_word(ACTLI_HASH_SEED, (uint64_t)(found - self->targets.items));
    }
}

/// Lists every shape of the world in `shapes`.
static void gather_shapes(explorer *self) {
    const actl_level_info *info = actl_level_get_info(explorer_level(self));
    const actl_bounds all = nav_grow((actl_bounds){info->min, info->max}, scan_margin);
    const actl_world *world = actl_stage_world(self->stage);
    size_t count = actl_world_gather(world, all, self->shapes.items, self->shapes.capacity);
    while (count > self->shapes.capacity && !self->arena.failed) {
        self->shapes.items = actli_arena_allocate(&self->arena, 2 * count, sizeof(actl_shape));
        self->shapes.capacity = self->shapes.items ? 2 * count : 0;
        count = actl_world_gather(world, all, self->shapes.items, self->shapes.capacity);
    }
    self->shapes.count = self->arena.failed ? 0 : count;
}

static void scan_shapes(explorer *self) {
    gather_shapes(self);
    for (size_t i = 0; i < self->shapes.count; i++) {
        const actl_shape *found = &self->shapes.items[i];
        const actl_level_shape *shape = actl_stage_shape(self->stage, found->tag);
        if (shape && found->kind == ACTL_SHAPE_SENSOR && is_sensor(shape->role)) {
            const actl_level_object *object =
                shape->object >= 0 ? actl_stage_object_at(self->stage, (size_t)shape->object)
                                   : NULL;
            const actl_bounds bounds = nav_is_moving(shape)
                                           ? join(found->bounds, actli_nav_swept_bounds(shape))
                                           : found->bounds;
            mark_present(self, add_sensor(self, self->room, shape, object, found->tag), bounds,
                         found->tag);
        } else if (shape && shape->breakable) {
            const target solid = {.kind = TARGET_BREAKABLE, .room = self->room, .object = -1};
            mark_present(self, actli_explorer_target(self, solid, found->tag),
                         nav_grow(found->bounds, striking_reach), found->tag);
        }
    }
}

static void scan_doors_and_prompts(explorer *self) {
    const actl_level *level = explorer_level(self);
    const actl_level_object *object;
    for (size_t i = 0; (object = actl_level_object_at(level, i)) != NULL; i++) {
        const actl_passage door = actl_level_door(level, i);
        const actl_level *beyond = door.room;
        actl_object_state state = {0};
        if ((!beyond && !is_prompt(self, object)) ||
            actl_stage_object(self->stage, i, &state) != ACTL_OK || !state.enabled) {
            continue;
        }
        const target usable = {
            .kind = beyond ? TARGET_DOOR : TARGET_PROMPT,
            .room = self->room,
            .object = (int32_t)i,
            .name = object->name,
            .next_room = beyond ? (uint32_t)actl_level_room_index(beyond) : 0,
            .on_entry = beyond && !door.needs_confirm,
            .repeatable = beyond || !actli_stage_truth(self->stage, object, "once", false)};
        const actl_bounds bounds = {
            {object->min.x + state.offset.x, object->min.y + state.offset.y},
            {object->max.x + state.offset.x, object->max.y + state.offset.y}};
        mark_present(self, actli_explorer_target(self, usable, i), bounds, 0);
    }
}

static void scan_opponents(explorer *self) {
    actl_combatant own = {0};
    actl_stage_get_combatant(self->stage, self->actor, &own);
    for (actl_actor actor = 0; (actor = actl_stage_next(self->stage, actor)) != 0;) {
        actl_actor_info info;
        actl_combatant other = {0};
        actl_stage_actor(self->stage, actor, &info);
        actl_stage_get_combatant(self->stage, actor, &other);
        if (actor != self->actor && !info.player && !info.in_crowd && !info.dead_ticks &&
            (!own.team || own.team != other.team)) {
            const target opponent = {
                .kind = TARGET_OPPONENT, .room = self->room, .object = -1, .name = info.name};
            mark_present(self, actli_explorer_target(self, opponent, actor),
                         nav_grow(nav_body_bounds(&info.body), fighting_reach), actor);
        }
    }
}

/// Updates `terrain` and `ground`. A terrain that is new gets `new_ground`.
static void scan_terrain(explorer *self, uint32_t new_ground) {
    self->terrain = actli_hash_word(ACTLI_HASH_SEED, self->room);
    self->terrain = actli_hash_word(self->terrain, actli_collision_changes(self->stage));
    self->terrain =
        actli_hash_word(self->terrain, actli_stage_actors(self->stage)[self->slot].archetype);
    const int32_t known = index_map_find(&self->grounds, self->terrain);
    self->ground = known >= 0 ? (uint32_t)known : new_ground;
    if (known < 0) {
        index_map_add(&self->grounds, &self->arena, self->terrain, (int32_t)new_ground);
    }
}

void actli_explorer_keep_ground(explorer *self) {
    scan_terrain(self, self->ground);
}

void actli_explorer_scan(explorer *self) {
    scan_terrain(self, (uint32_t)self->grounds.count);
    self->layout = self->terrain;
    for (size_t i = 0; i < self->targets.count; i++) {
        target *known = &self->targets.items[i];
        const bool fixed = known->kind == TARGET_CROSSING || known->kind == TARGET_MAP_EDGE ||
                           known->kind >= TARGET_AREA;
        known->present = fixed && known->room == self->room;
    }
    scan_shapes(self);
    scan_doors_and_prompts(self);
    scan_opponents(self);
}

uint64_t actli_explorer_story(const explorer *self) {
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

bool actli_target_is_touched(const target *target, const actli_trial *trial) {
    const actl_body *body = &trial->motion.body;
    if (target->kind == TARGET_FOOTING) {
        return is_supported(body) && nav_distance_to_box(target->bounds, body->position) == 0;
    }
    return nav_overlaps(nav_body_bounds(body), target->bounds) &&
           (target->kind != TARGET_SENSOR || actl_mover_inside(&trial->motion.mover, target->tag));
}

target *actli_explorer_edge_at(explorer *self, const actl_body *body) {
    const actl_level *level = explorer_level(self);
    const actl_level_info *info = actl_level_get_info(level);
    const actl_vec2 feet = body->position;
    if (feet.x > 0 && feet.x < info->size.x && feet.y > 0 && feet.y < info->size.y) {
        return NULL;
    }
    const actl_level *beyond = actl_level_room_beyond(level, feet).room;
    target edge = {.room = self->room, .object = -1, .bounds = {feet, feet}, .present = true};
    if (beyond) {
        edge.kind = TARGET_CROSSING;
        edge.next_room = (uint32_t)actl_level_room_index(beyond);
        edge.repeatable = true;
        const float rise = feet.y >= info->size.y ? body->velocity.y : 0;
        uint64_t id = actli_hash_double(edge.next_room, floorf(feet.x / crossing_length));
        id = actli_hash_double(id, floorf(feet.y / crossing_length));
        return actli_explorer_target(self, edge,
                                     actli_hash_double(id, floorf(rise / crossing_speed)));
    }
    const bool left = feet.x + body->size.x / 2 < info->min.x;
    const bool right = feet.x - body->size.x / 2 > info->max.x;
    edge.kind = TARGET_MAP_EDGE;
    edge.name = left ? "left" : "right";
    return (left || right) && feet.y >= info->min.y ? actli_explorer_target(self, edge, left)
                                                    : NULL;
}
