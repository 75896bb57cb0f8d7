// The back end for a world that owns its rigid bodies: their state between steps.
#include "owned.h"

#include "character.h"

#include <stdlib.h>

enum { DEFAULT_SUBSTEPS = 8, NO_LEAF = -1 };

// What a step takes of Box2D's memory for a body in a dense pile, and how often that is checked.
enum { STEP_BYTES_PER_BODY = 8192, BODIES_PER_CHECK = 512 };

// Added to a leaf, so that rounding never hides its shape from a query.
static const float LEAF_MARGIN_METRES = 0.05F;

static actl_result create(actl_world *world, const actl_world_desc *desc, actl_error *error) {
    float units = b2GetLengthUnitsPerMeter();
    if (!actli_open_box2d_context(world, sizeof(actli_owned), (actl_vec2){units, units}, error)) {
        return ACTL_ERROR_MEMORY;
    }
    actli_owned *owned = world->context;
    owned->box2d.owned = true;
    owned->substeps = desc->substeps ? desc->substeps : DEFAULT_SUBSTEPS;
    owned->tree = actli_create_tree();

    // It holds one of Box2D's slots from now on, so that no step finds them all taken.
    b2WorldDef def = b2DefaultWorldDef();
    actli_replace_box2d_world(&owned->box2d, &def);
    if (B2_IS_NULL(owned->box2d.world)) {
        return actli_fail(error, ACTL_ERROR_CAPACITY, "Box2D has no room for another world");
    }
    return ACTL_OK;
}

static void destroy(actl_world *world) {
    actli_owned *owned = world->context;
    actli_replace_box2d_world(&owned->box2d, NULL);
    b2DynamicTree_Destroy(&owned->tree);
    actli_close_box2d_context(world);
}

actl_vec2 actli_rigid_place(const actli_record *record, const actli_rigid *rigid) {
    actl_vec2 origin = actli_is_character(record) ? (actl_vec2){0, 0} : actli_body_origin(record);
    return (actl_vec2){origin.x + rigid->pose.offset.x, origin.y + rigid->pose.offset.y};
}

static b2AABB swept_box(const actl_world *world, const actli_record *record,
                        const actli_rigid *rigid) {
    const actli_box2d_context *box2d = world->context;
    const actl_pose *pose = &rigid->pose;
    actl_bounds box = actli_is_character(record) ? record->detail->character_box : record->bounds;
    actl_vec2 size = actli_extent(box);
    box = actli_posed_bounds(box, pose);
    float swing = 2 * fabsf(pose->angular_velocity) * (size.x + size.y);
    float seconds = (float)world->tick_seconds;
    float x = (fabsf(pose->velocity.x) + swing) * seconds + LEAF_MARGIN_METRES;
    float y = (fabsf(pose->velocity.y) + swing) * seconds + LEAF_MARGIN_METRES;
    box = (actl_bounds){{box.min.x - x, box.min.y - y}, {box.max.x + x, box.max.y + y}};
    actli_limit_to_reach(box2d, &box.min);
    actli_limit_to_reach(box2d, &box.max);
    return (b2AABB){actli_to_box2d(box2d, box.min), actli_to_box2d(box2d, box.max)};
}

// Queries look in the tree only where the world knows of a crate.
static void count_leaf(const actl_world *world, const actli_record *record, bool adding) {
    if (record->kind == ACTL_SHAPE_CRATE) {
        b2AABB leaf = actli_rigid_of(world, record)->box;
        actl_bounds box = {actli_from_box2d(world->context, leaf.lowerBound),
                           actli_from_box2d(world->context, leaf.upperBound)};
        actli_occupancy_move(world->occupancy, adding ? NULL : &box, adding ? &box : NULL);
    }
}

static void drop_leaf(const actl_world *world, const actli_record *record) {
    actli_owned *owned = world->context;
    actli_rigid *rigid = actli_rigid_of(world, record);
    if (rigid->leaf != NO_LEAF) {
        count_leaf(world, record, false);
        b2DynamicTree_DestroyProxy(&owned->tree, rigid->leaf);
        rigid->leaf = NO_LEAF;
    }
}

// A leaf follows from its pose alone. It is made anew, since moving one does not balance the tree.
static void update_leaf(const actl_world *world, const actli_record *record) {
    if (record->motion == ACTLI_FIXED) {
        return;
    }
    actli_owned *owned = world->context;
    actli_rigid *rigid = actli_rigid_of(world, record);
    b2AABB box = swept_box(world, record, rigid);
    if (!actli_blocks_bodies(record) || !b2AABB_Contains(box, rigid->box) ||
        !b2AABB_Contains(rigid->box, box)) {
        drop_leaf(world, record);
    }
    rigid->box = box;
    if (actli_blocks_bodies(record) && rigid->leaf == NO_LEAF) {
        uint64_t category = record->kind == ACTL_SHAPE_CRATE ? ACTLI_LEAF_CRATE : ACTLI_LEAF_OTHER;
        rigid->leaf = b2DynamicTree_CreateProxy(&owned->tree, box, category, rigid->record);
        count_leaf(world, record, true);
    }
}

// Box2D crashes if its memory runs out, and a step cannot fail. So a large need is tried here.
static bool has_memory_for_step(size_t bodies) {
    if (bodies == 0 || bodies % BODIES_PER_CHECK != 0) {
        return true;
    }
    void *trial = actli_allocate(NULL, bodies + BODIES_PER_CHECK, STEP_BYTES_PER_BODY);
    bool found = trial != NULL;
    actli_release(NULL, trial);
    return found;
}

static actl_result add(actl_world *world, actli_record *record, actl_error *error) {
    actli_owned *owned = world->context;
    actli_box2d_context *box2d = &owned->box2d;
    actl_result result = actli_check_reach(world, record, error);
    if (result != ACTL_OK) {
        return result;
    }
    // A step allocates nothing of ours, so its lists get their room now. Shapes count from 1.
    if (!actli_grow_indexes(box2d, &owned->members, world->records.count) ||
        !actli_grow_indexes(box2d, &box2d->records, world->records.count)) {
        return actli_fail(error, ACTL_ERROR_MEMORY, "out of memory for a shape");
    }
    if (record->motion == ACTLI_FIXED && !record->slot) {
        return ACTL_OK;
    }
    // Only the proxies that are near a dynamic body enter a step.
    if (!record->slot && record->kind != ACTL_SHAPE_PROXY &&
        !has_memory_for_step(owned->rigids.count)) {
        return actli_fail(error, ACTL_ERROR_MEMORY, "out of memory for Box2D to step %d bodies",
                          (int)owned->rigids.count);
    }
    if (!actli_grow(&box2d->arena, &owned->rigids.items, owned->rigid_room, &owned->rigids.capacity,
                    sizeof(actli_rigid))) {
        return actli_fail(error, ACTL_ERROR_MEMORY, "out of memory for a shape");
    }
    owned->rigid_room++;
    if (record->motion == ACTLI_FIXED) {
        return ACTL_OK;
    }
    actli_rigid *rigid = &owned->rigids.items[owned->rigids.count++];
    *rigid =
        (actli_rigid){.record = (uint32_t)record->id, .leaf = NO_LEAF, .pose.rotation = {1, 0}};
    record->handle = owned->rigids.count - 1;
    if (actli_is_character(record)) {
        rigid->pose.offset = actli_body_origin(record);
        record->detail->character_box =
            actli_character_box(actli_extent(record->bounds), record->kind == ACTL_SHAPE_PROXY);
    }
    if (actli_is_dynamic(record)) {
        rigid->mass = actli_mass_of(box2d, record);
    }
    update_leaf(world, record);
    return ACTL_OK;
}

static void remove_record(actl_world *world, const actli_record *record) {
    actli_owned *owned = world->context;
    owned->solved = 0; // A slot keeps its id, so the hash would not show its next shape.
    owned->rigid_room -= record->slot || record->motion != ACTLI_FIXED;
    if (record->motion == ACTLI_FIXED) {
        return;
    }
    actli_rigid *rigid = actli_rigid_of(world, record);
    drop_leaf(world, record);
    *rigid = owned->rigids.items[--owned->rigids.count];
    world->records.items[rigid->record].handle = record->handle;
}

static actl_pose get_pose(const actl_world *world, const actli_record *record) {
    actl_pose pose = actli_rigid_of(world, record)->pose;
    if (actli_is_character(record)) {
        actl_vec2 origin = actli_body_origin(record);
        pose.offset = (actl_vec2){pose.offset.x - origin.x, pose.offset.y - origin.y};
    }
    return pose;
}

void actli_set_rigid_pose(actl_world *world, const actli_record *record, const actl_pose *pose) {
    actli_rigid *rigid = actli_rigid_of(world, record);
    rigid->pose = *pose;
    actl_vec2 wanted = actli_rigid_place(record, rigid);
    actl_vec2 place = wanted;
    if (actli_limit_to_reach(world->context, &place)) {
        rigid->pose.offset.x += place.x - wanted.x;
        rigid->pose.offset.y += place.y - wanted.y;
        rigid->pose.velocity = (actl_vec2){0, 0};
    }
    update_leaf(world, record);
}

static void place(actl_world *world, const actli_record *record, const actli_placement *placement) {
    record->detail->character_box =
        actli_character_box(placement->size, record->kind == ACTL_SHAPE_PROXY);
    actl_pose pose = {
        .offset = placement->feet, .rotation = {1, 0}, .velocity = placement->velocity};
    actli_set_rigid_pose(world, record, &pose);
}

static bool add_crate(int leaf, uint64_t index, void *context) {
    (void)leaf;
    actli_query *query = context;
    const actli_record *record = &query->world->records.items[index];
    actli_query_add_posed(query, record, &actli_rigid_of(query->world, record)->pose);
    return query->count <= query->capacity;
}

static int compare_ids(const void *a, const void *b) {
    actl_shape_id left = ((const actl_shape *)a)->id;
    actl_shape_id right = ((const actl_shape *)b)->id;
    return (left > right) - (left < right);
}

static void gather(actli_query *query) {
    const actli_owned *owned = query->world->context;
    size_t first = query->count;
    b2AABB box = {actli_to_box2d(&owned->box2d, query->bounds.min),
                  actli_to_box2d(&owned->box2d, query->bounds.max)};
    b2DynamicTree_Query(&owned->tree, box, ACTLI_LEAF_CRATE, add_crate, query);
    // The tree's order depends on its history.
    if (query->count > first + 1 && query->count <= query->capacity) {
        qsort(query->shapes + first, query->count - first, sizeof *query->shapes, compare_ids);
    }
}

// Brings the crate's point up to the push's speed and no further, so a pinned one stays pinned. It
// is an impulse and not a force, because nothing but the pose lasts until the step.
static void push(const actl_world *world, const actl_push *request) {
    const actli_record *record = actli_find_record(world, request->shape);
    if (!record || record->kind != ACTL_SHAPE_CRATE || !record->enabled) {
        return;
    }
    const actli_box2d_context *box2d = world->context;
    actli_rigid *rigid = actli_rigid_of(world, record);
    actl_pose *pose = &rigid->pose;
    float mass = rigid->mass.mass;
    float inertia = rigid->mass.rotationalInertia * box2d->metres.x * box2d->metres.x;
    b2Rot rotation = {pose->rotation.x, pose->rotation.y};
    actl_vec2 origin = actli_rigid_place(record, rigid);
    actl_vec2 centre = actli_from_box2d(box2d, b2RotateVector(rotation, rigid->mass.center));
    actl_vec2 direction = request->direction;
    float arm = (request->point.x - origin.x - centre.x) * direction.y -
                (request->point.y - origin.y - centre.y) * direction.x;
    float lack = request->speed - pose->velocity.x * direction.x - pose->velocity.y * direction.y -
                 pose->angular_velocity * arm;
    float strength = request->impulse;
    if (direction.y < 0) {
        // More than its own weight would shake a stack apart, with no warm start to steady it.
        strength = b2ClampFloat(mass * world->gravity * (float)world->tick_seconds, 0, strength);
    }
    float impulse = b2MinFloat(lack / actli_inverse_mass_at(mass, inertia, arm), strength);
    if (impulse > 0 && inertia > 0) {
        pose->velocity.x += impulse * direction.x / mass;
        pose->velocity.y += impulse * direction.y / mass;
        pose->angular_velocity += impulse * arm / inertia;
        update_leaf(world, record);
    }
}

static actli_character_body character_of(actl_world *world, const actli_record *record,
                                         const actli_footing *footing,
                                         const actl_mover_desc *desc) {
    const actli_rigid *rigid = actli_rigid_of(world, record);
    b2Polygon polygon =
        actli_character_polygon(world->context, record, record->detail->character_box);
    actli_character_body self = actli_start_character(world, rigid->body, footing, desc);
    actli_measure_character(&self, rigid->pose.offset, actli_extent(record->detail->character_box),
                            rigid->pose.velocity);
    self.mass = rigid->mass.mass;
    self.round = actli_is_round(&polygon);
    return self;
}

static void drive(const actl_world *world, const actli_record *record, actli_footing *footing,
                  const actl_mover_desc *desc, const actl_output *output) {
    actl_world view = *world;
    actli_character_body self = character_of(&view, record, footing, desc);
    actli_drive(&self, footing, output);
    actli_rigid_of(world, record)->pose.velocity = actli_character_frame(&self, footing->commanded);
    update_leaf(world, record);
}

static void read_character(const actl_world *world, const actli_record *record,
                           actli_footing *footing, const actl_mover_desc *desc, actl_body *body) {
    actl_world view = *world;
    actli_character_body self = character_of(&view, record, footing, desc);
    actli_read_contacts(&self, footing, body);
}

const actl_backend *actl_box2d_backend(void) {
    static const actl_backend backend = {.name = "box2d",
                                         .version = actli_box2d_version,
                                         .gather = gather,
                                         .create = create,
                                         .destroy = destroy,
                                         .check = actli_check_reach,
                                         .add = add,
                                         .remove = remove_record,
                                         .enable = update_leaf,
                                         .step = actli_step_owned,
                                         .get_pose = get_pose,
                                         .set_pose = actli_set_rigid_pose,
                                         .push = push,
                                         .place = place,
                                         .drive = drive,
                                         .read = read_character};
    return &backend;
}
