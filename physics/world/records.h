// A world's private structs, which its back ends share.
//
// The world keeps a record of each shape that actl_world_add made. It finds sensors and moving
// shapes itself, because their places must be known at any tick. The back end finds rigid bodies,
// and fixed solids if it asks to.
#ifndef ACTLI_RECORDS_H
#define ACTLI_RECORDS_H

#include "occupancy.h"

#include <actionctl/mover.h>
#include <math.h>

/// For the few functions whose call would cost as much as their work.
#if defined(__GNUC__)
#define ACTLI_ALWAYS_INLINE static inline __attribute__((always_inline))
#else
#define ACTLI_ALWAYS_INLINE static inline
#endif

/// The top bits of an id say whose shape it is.
#define ACTLI_ID_RECORD (UINT64_C(1) << 61U)
#define ACTLI_ID_BACKEND (UINT64_C(1) << 62U)

/// A query gives a character's own shape an id with both bits.
static inline bool actli_is_character_id(actl_shape_id id) {
    return id >> 61U == (ACTLI_ID_RECORD | ACTLI_ID_BACKEND) >> 61U;
}

typedef enum actli_body_type {
    ACTLI_FIXED,
    ACTLI_TRAVELLING, ///< It goes there and back by the world's tick.
    ACTLI_MOVABLE,    ///< The game sets its pose.
    ACTLI_SIMULATED,  ///< A rigid body of the back end's.
    ACTLI_ABSENT,     ///< A proxy in a world without rigid bodies.
} actli_body_type;

/// The parts of a record that a fixed box does not need.
typedef struct actli_detail {
    actl_vec2 vertices[ACTL_MAX_VERTICES]; ///< Where it was added, anticlockwise.
    actl_vec2 travel;
    int32_t travel_ticks, pause_ticks;
    int64_t start_tick;
    bool travel_once;
    float ladder_length;
    actl_pose pose;            ///< Of a movable shape.
    actl_bounds character_box; ///< Of a proxy or a character, about its feet, as it is now.
    float density;             ///< Of a crate. Zero for the default.
} actli_detail;

/// A shape as the world stores it.
typedef struct actli_record {
    actl_bounds bounds; ///< Where it was added.
    uint64_t tag;
    actl_shape_id id;     ///< Kept when it is removed, for the next generation.
    actli_detail *detail; ///< Stays with its place in the array.
    uint64_t handle;      ///< The back end's. In a free record, the next one's index plus one.
    float surface_speed;
    uint16_t material;
    uint8_t kind, motion;
    uint8_t vertex_count; ///< Zero for a box.
    bool alive, enabled;
    bool slot;        ///< actl_world_set_shape may replace it.
    bool unindexed;   ///< It is in no grid: it is movable, or was put in a slot.
    bool empty;       ///< A slot that holds no shape, and so is not enabled.
    bool follows;     ///< A slot that is a character's own box.
    bool tops_ladder; ///< Its detail has a `ladder_length`.
    bool listed;      ///< A mark that the back end uses within a step.
} actli_record;

/// A record's label in the grid. That of a plain floor, a still box with no belt, tells its
/// surface.
enum { ACTLI_LABEL_DISABLED = 0, ACTLI_LABEL_OTHER = 1, ACTLI_LABEL_FLOOR = 2 };

static inline uint32_t actli_floor_label(uint8_t kind, uint16_t material) {
    return kind > ACTL_SHAPE_ONEWAY ? ACTLI_LABEL_OTHER
                                    : (uint32_t)material << 16U | ACTLI_LABEL_FLOOR | kind;
}

static inline uint16_t actli_label_material(uint32_t label) {
    return (uint16_t)(label >> 16U);
}

/// Who a query is for. All zero is for no character.
typedef struct actli_viewer {
    actl_shape_id own_shape, ignored_shape; ///< These are left out.
    bool meets_characters;
    bool upside_down; ///< Its bounds and the shapes that it gets are mirrored about y = 0.
} actli_viewer;

static inline actli_viewer actli_viewer_for(const actl_mover_desc *desc, bool upside_down) {
    return (actli_viewer){desc->own_shape, desc->ignored_shape, true, upside_down};
}

/// A search for the shapes that touch `bounds`, and what it has found so far.
typedef struct actli_query {
    const actl_world *world;
    const actli_viewer *viewer;
    actl_bounds bounds;
    int64_t tick;
    actl_shape *shapes;
    size_t count, capacity; ///< A count over the capacity ends the query.
} actli_query;

/// What a character stands on and how it moves: the part of a mover that a contact reader needs.
typedef struct actli_footing {
    actl_vec2 velocity;
    actl_vec2 ground_normal;
    actl_vec2 support_velocity;
    actl_vec2 commanded; ///< The velocity that a contact reader gave its body for this step.
    /// The sideways speed that it took from its last support, until it lands.
    float platform_speed;
    bool on_ground, on_oneway, dropping;
    int8_t facing;
    bool upside_down; ///< Every y in here, and in its mover, is then the world's negated.
    bool on_crate, on_character;
    uint8_t spare;
} actli_footing;

/// Where a proxy or a character is to be.
typedef struct actli_placement {
    actl_vec2 feet, size, velocity;
} actli_placement;

/// The built-in back end leaves every function NULL.
struct actl_backend {
    const char *name;
    bool finds_fixed; ///< Its `gather` finds the fixed solids, which are then in no grid.
    actl_engine_version (*version)(void);
    void (*gather)(actli_query *query);
    actl_result (*create)(actl_world *world, const actl_world_desc *desc, actl_error *error);
    void (*destroy)(actl_world *world);
    /// Refuses a record that `add` would refuse for anything but memory.
    actl_result (*check)(const actl_world *world, const actli_record *record, actl_error *error);
    actl_result (*add)(actl_world *world, actli_record *record, actl_error *error);
    void (*remove)(actl_world *world, const actli_record *record);
    void (*enable)(const actl_world *world, const actli_record *record);
    void (*step)(actl_world *world);
    actl_pose (*get_pose)(const actl_world *world, const actli_record *record);
    void (*set_pose)(actl_world *world, const actli_record *record, const actl_pose *pose);
    void (*push)(const actl_world *world, const actl_push *push);
    void (*place)(actl_world *world, const actli_record *record, const actli_placement *placement);
    /// The output is upright, as the footing is. The body that `read` fills is as the world sees
    /// it.
    void (*drive)(const actl_world *world, const actli_record *record, actli_footing *footing,
                  const actl_mover_desc *desc, const actl_output *output);
    void (*read)(const actl_world *world, const actli_record *record, actli_footing *footing,
                 const actl_mover_desc *desc, actl_body *body);
};

typedef ACTLI_ARRAY(uint32_t) actli_indexes;

struct actl_world {
    const actl_backend *backend;
    void *context; ///< The back end's.
    ACTLI_ARRAY(actli_record) records;
    int64_t tick;
    double tick_seconds;
    float tick_rate;
    float gravity;
    bool hides_moving_solids; ///< In a contact reader's copy, for a body that passes through them.
    actli_viewer viewer;      ///< Of casts. Only a contact reader's copy of the world has one.
    actl_gather_fn *gather;
    void *user;
    actli_grid grid;
    actli_occupancy *occupancy; ///< Of the unindexed records, and the crates of an owned world.
    actli_indexes travelling;   ///< Those in the grid.
    /// The unindexed records that queries can find, in the order of their records. A query that is
    /// near one of them tests the bounds of all.
    ACTLI_ARRAY(actli_grid_entry) unindexed;
    size_t unindexed_room; ///< The most that there can be. The array always has room for them.
    uint32_t free_record;  ///< An index plus one.
    actli_arena arena;
};

static inline bool actli_is_sensor(uint32_t kind) {
    return kind >= ACTL_SHAPE_SENSOR && kind <= ACTL_SHAPE_WATER;
}

/// Whether rigid bodies meet it.
static inline bool actli_blocks_bodies(const actli_record *record) {
    return record->enabled && !record->follows && !actli_is_sensor(record->kind);
}

/// Whether a back end with rigid bodies keeps it. A slot keeps its room there whatever it holds.
static inline bool actli_is_in_backend(const actl_world *world, const actli_record *record) {
    return world->backend->add && (record->slot || !actli_is_sensor(record->kind));
}

/// False for NaN too.
static inline bool actli_in_range(actl_vec2 value) {
    return fabsf(value.x) <= ACTL_MAX_COORDINATE && fabsf(value.y) <= ACTL_MAX_COORDINATE;
}

/// NULL for a stale or foreign id.
static inline actli_record *actli_find_record(const actl_world *world, actl_shape_id id) {
    uint32_t index = (uint32_t)id;
    if (!world || index >= world->records.count) {
        return NULL;
    }
    actli_record *record = &world->records.items[index];
    return record->alive && record->id == id ? record : NULL;
}

/// Where the next shape goes, or NULL after counting one too many.
static inline actl_shape *actli_next_shape(actli_query *query) {
    if (query->count >= query->capacity) {
        query->count = query->capacity + 1;
        return NULL;
    }
    return &query->shapes[query->count++];
}

/// Checks a descriptor and fills the record's geometry, kind and surface, and `detail`.
actl_result actli_read_shape(const actl_shape_desc *desc, actli_record *record,
                             actli_detail *detail, actl_error *error);

/// Lets queries find a record. False, with nothing changed, if memory runs out.
bool actli_index_record(actl_world *world, const actli_record *record);
void actli_unindex_record(actl_world *world, const actli_record *record);

/// Brings the index up to date after a record was switched or posed.
void actli_reindex_record(actl_world *world, const actli_record *record);

// The parts of a gather. Their query's bounds and shapes are upright, as the world has them.

/// An actli_grid_visit_fn, whose context is the query.
bool actli_gather_record(uint32_t index, void *context);
void actli_gather_from_grid(actli_query *query);
void actli_gather_off_grid(actli_query *query);

/// As actl_world_gather, at any tick, for bounds that are in range.
size_t actli_gather(const actl_world *world, int64_t tick, const actli_viewer *viewer,
                    const actl_bounds *bounds, actl_shape *shapes, size_t capacity);

#endif
