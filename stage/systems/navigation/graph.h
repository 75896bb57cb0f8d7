// The route graph. Places to stand lie on a grid of columns, which is divided into cells. The
// places of a cell that a plain walk joins form a surface, and surfaces that a walk joins form a
// floor. A link is a move from one floor to another.
//
// The graph is built in parts, each when it is first asked for. A part follows from the room as it
// starts and from the moveset alone, so the cache may be emptied at any time.
//
// No jump arc is computed. Every move is made by a copy of the actor, with its real controller and
// mover:
// 1. In an empty world, it finds out which buttons carry it higher or further.
// 2. It stands on shapes at intervals of 0.5 m, and walks between those places.
// 3. It tries plain leaps, drops and ladders between nearby surfaces, timed for any platforms.
// 4. For surfaces that are still out of reach, it searches over button presses. That finds wall
// jumps, springs, swims, crawlways, run-ups and side exits from ladders.
//
// Parts are built only where a route needs them, so the cost follows the trip and not the map.
// Actors share a graph if they have the same moveset, parameters and facts. When the level changes,
// an agent plans again without the places that are buried or gone. If no path is left, it goes to a
// placed block or a hole, and searches on from there.
//
// A moveset that flies has no graph, and plans on a 0.5 m grid (flight.c). An actor that is upside
// down makes one short search after another (local_search.c).
#ifndef ACTLI_NAVIGATION_GRAPH_H
#define ACTLI_NAVIGATION_GRAPH_H

#include "air_grid.h"
#include "search.h"

#define NAV_COLUMN_METRES 0.5F
#define NAV_CELL_HEIGHT_METRES 4.0F
#define NAV_FOOTING_METRES                                                                         \
    0.35F ///< In height, between the end of a walk and the place that it is at.

enum { NAV_NONE = -1, NAV_MAX_MOVE_TICKS = 1800, NAV_REST_TICKS = 3 };

/// In a room's own world, the platforms that wait to be started set out on this tick. So one graph
/// has their links both for while they wait and for once they run.
enum { NAV_LATE_TICK = 1 << 30 };

// A cell's id is a multiple of NAV_CELL_PLACES, and its places' ids follow it. A surface has the id
// of its first place. The row above the grid holds the cells of moving platforms.
enum {
    NAV_CELL_COLUMNS = 32,
    NAV_CELL_PLACES = 128,
    NAV_GRID_WIDTH = 8192,
    NAV_GRID_HEIGHT = 2047,
};

typedef struct nav_place {
    actl_vec2 position; ///< On a platform: where it is before tick 0.
    int32_t platform;   ///< Or NAV_NONE.
    int32_t surface;    ///< NAV_NONE if there is no such place.
    uint8_t surface_index;
    bool oneway, ladder;
} nav_place;

typedef struct nav_surface {
    int32_t first, count; ///< Its places, from left to right.
    int32_t platform;
    actl_bounds bounds; ///< Around its places, wherever they move.
    actl_vec2 ends[2];  ///< The positions of its first and its last place.
    float beyond[2];    ///< How high a walk past each end comes to the next column, or INFINITY.
} nav_surface;

/// Inputs, and the place that they steer at, if any do.
typedef struct nav_move {
    const nav_step *steps;
    uint32_t step_count;
    int32_t aim;
} nav_move;

typedef struct nav_link {
    nav_move move;
    int32_t from, to; ///< Places.
    int32_t to_surface;
    actl_bounds landing; ///< Where `to` can be.
    uint32_t cost;       ///< In ticks, with a penalty for waits and for each change of buttons.
    uint32_t tick;       ///< When it was seen to work, in the room's own world.
    uint32_t period;     ///< Of the platforms that it depends on; 0 if there is none.
} nav_link;

/// The kinds of part. Any other is a surface, and stands for the links that a search for it finds.
enum {
    NAV_PLACES = -1,
    NAV_ABILITIES = -2,
    NAV_NEAR_LINKS = -3,
    NAV_FAR_LINKS = -4,
    NAV_OPENING = -5, ///< No part: a walk through something that has changed, such as a door.
};

enum { NAV_ARCHETYPE_BITS = 12, NAV_MAX_FACTS = 64 - NAV_ARCHETYPE_BITS };

/// Names a part of the graph. It has no padding.
typedef struct nav_part {
    uint64_t traits; ///< The archetype, and above it a bit for each fact that is not as it started.
    int32_t from;    ///< A cell for NAV_PLACES, and a surface for links.
    int32_t kind;
} nav_part;

/// Names a link, whatever is cached.
typedef struct nav_link_id {
    int32_t from, to, kind;
} nav_link_id;

/// A part in the cache. Its places and surfaces follow it in memory, or its links and their steps.
typedef struct nav_entry {
    nav_part part;
    uint32_t room; ///< 1 more than its index.
    uint32_t cost; ///< In trial ticks.
    uint32_t size; ///< In bytes, with what follows it. It is the same on every platform.
    uint16_t count, surface_count; ///< `count` is of its places or its links.
} nav_entry;

static inline const nav_place *nav_places_of(const nav_entry *cell) {
    return (const void *)(cell + 1);
}

static inline const nav_surface *nav_surfaces_of(const nav_entry *cell) {
    return (const void *)(nav_places_of(cell) + cell->count);
}

/// Their moves have no `steps`. actli_nav_find_link gives those.
static inline const nav_link *nav_links_of(const nav_entry *entry) {
    return (const void *)(entry + 1);
}

/// A room as it is before tick 0.
typedef struct nav_room {
    const actl_level *level;
    uint32_t index;
    actl_world *world;
    actli_arena arena;
    nav_platforms platforms;
    int32_t first_column, first_row; ///< Of the grid, in cells from the origin.
} nav_room;

enum { NAV_KEPT_ROOMS = 8, NAV_AIR_CELLS = 16384, NAV_AIR_SHAPES = 512 };
enum { NAV_CACHE_BYTES = 6 << 20 };

/// What a stage has built, for all archetypes and rooms. It is no part of the state.
typedef struct nav_cache {
    nav_room rooms[NAV_KEPT_ROOMS];
    uint32_t rooms_built;
    nav_room *room;                  ///< The one that play is in. NULL until it is needed.
    const struct nav_budget *budget; ///< When the cache is full, what this has paid for stays.
    char *entries;                   ///< One after another.
    uint32_t *table;                 ///< A hash table of 1 more than their offsets.
    uint32_t table_size;             ///< The slots in use, a power of two. It grows with need.
    uint32_t entry_count, used_bytes;
    actl_world *test_world; ///< For measuring abilities.
    uint32_t *air_marks, *air_queue;
    actl_shape *air_shapes;
} nav_cache;

/// A trial, with the simulator that runs it.
typedef struct nav_tester {
    struct nav_planner *planner;
    nav_simulator simulator;
    actli_trial *trial;
} nav_tester;

enum { NAV_PART_LINKS = 64, NAV_PART_STEPS = 1024, NAV_PART_TRIES = 1024, NAV_VARIANTS = 16 };

/// The links of a part that is being built.
typedef struct nav_draft {
    nav_part part;
    uint32_t room; ///< As for an entry.
    uint32_t cost;
    nav_link links[NAV_PART_LINKS];
    nav_step steps[NAV_PART_STEPS];
    uint32_t link_count, step_count;
    // How far plain links have come.
    uint32_t tries;
    bool worked[NAV_PART_TRIES];
    // How far a search has come.
    uint32_t rounds, roots;
    bool searching;
} nav_draft;

/// The abilities that one set of facts gives.
typedef struct nav_variant {
    uint64_t facts;
    uint32_t cost;
    nav_abilities abilities;
} nav_variant;

enum { NAV_FLIGHT_CELLS = 8192 };

/// A point of the grid that flights are planned on.
typedef struct nav_flight_cell {
    int32_t column, row;
    int32_t from;  ///< The cell that it was reached from, or NAV_NONE.
    uint32_t cost; ///< In cells.
} nav_flight_cell;

/// What builds and tries routes for one archetype. It holds no state.
typedef struct nav_planner {
    actli_arena arena;
    nav_cache *cache;
    uint16_t archetype;
    bool building;           ///< A part is being built, so ticks are those of the room's own world.
    nav_tester live;         ///< Tries an actor's true state, in the stage's world.
    nav_tester place_finder; ///< It may run in the middle of another trial.
    nav_tester link_finder;
    actli_trial *at_rest; ///< On the place that `place_finder` tries.
    nav_search local_search, link_search;
    nav_draft plain_draft, searched_draft;
    nav_step found_steps[NAV_MAX_PATH_STEPS]; ///< Of the link that was last looked up.
    nav_abilities abilities;                  ///< With every fact as it starts.
    nav_variant variants[NAV_VARIANTS];
    uint32_t variants_begun;
    int32_t facts[NAV_MAX_FACTS]; ///< The plain ones, which may switch moves on and off.
    uint64_t initial_facts;
    uint32_t fact_count;
} nav_planner;

// cache.c

/// Makes the stage's room the cache's, and builds its world if need be. False if there is no
/// memory.
bool actli_nav_open_room(nav_cache *cache, actl_stage *stage);

/// Allocates the cache's memory. False if there is none.
bool actli_nav_allocate_cache(nav_cache *cache, actli_arena *arena, const actl_stage *stage);

void actli_nav_free_cache(nav_cache *cache);
void actli_nav_empty_cache(nav_cache *cache);

/// A part's entry, which is built if need be. It lasts until the next part is built.
const nav_entry *actli_nav_part(nav_planner *planner, nav_part part);

/// Goes on building links or abilities, until they have cost more than `limit` trial ticks in all.
/// Returns their whole cost, or UINT32_MAX if they are not finished.
uint32_t actli_nav_build(nav_planner *planner, nav_part part, uint32_t limit);

/// For some facts. They are measured if need be.
const nav_abilities *actli_nav_abilities(nav_planner *planner, uint64_t facts);

// places.c

/// Writes a cell's places and surfaces, and fills in the entry's counts and cost.
void actli_nav_find_places(nav_planner *planner, nav_entry *entry, nav_place *places,
                           nav_surface *surfaces);

// plain_links.c and searched_links.c. Each adds to a draft until that has cost more than `limit`,
// and returns whether it is finished. The result is the same however the work is divided.

bool actli_nav_add_plain_links(nav_planner *planner, nav_draft *draft, uint32_t limit);
bool actli_nav_add_searched_links(nav_planner *planner, nav_draft *draft, uint32_t limit);

/// Where the plain links of a part may lead.
actl_bounds actli_nav_link_range(nav_planner *planner, nav_part part);

/// Tries a move from rest, starting on `tick`, and keeps it as a link if it comes to the floor of
/// the place `to`, or for NAV_NONE to any other.
bool actli_nav_try_link(nav_planner *planner, nav_draft *draft, int32_t from, uint32_t tick,
                        nav_move move, int32_t to);

// graph.c

nav_place actli_nav_place(nav_planner *planner, int32_t place);

/// The surface that a place is on.
nav_surface actli_nav_surface(nav_planner *planner, int32_t place);

/// The place that a walk past the left or the right end of a surface comes to, or NAV_NONE.
int32_t actli_nav_beyond(nav_planner *planner, const nav_surface *surface, bool right);

/// Whether two places that are not far apart are on one floor. Either may be NAV_NONE.
bool actli_nav_same_floor(nav_planner *planner, int32_t a, int32_t b);

/// False if there is no such link. Its steps last until the next call.
bool actli_nav_find_link(nav_planner *planner, uint64_t facts, nav_link_id id, nav_link *link);

/// The place that a body stands at, or NAV_NONE.
int32_t actli_nav_locate(nav_planner *planner, const actl_body *body, uint32_t tick);

/// Around a box of a platform's, wherever that moves. `platform` may be NAV_NONE.
actl_bounds actli_nav_sweep(const nav_planner *planner, int32_t platform, actl_bounds box);

actl_vec2 actli_nav_position(nav_planner *planner, int32_t place, uint32_t tick);

/// The place of a surface that is nearest to `x`.
int32_t actli_nav_place_at(const nav_planner *planner, const nav_surface *surface, float x,
                           uint32_t tick);

/// Goes through the cells or the surfaces that touch a box.
typedef struct nav_scan {
    actl_bounds box;
    int32_t first_column, last_column, last_row, column, row;
    uint32_t platform, segment;
    int32_t cell;
    uint32_t surface;
} nav_scan;

nav_scan actli_nav_scan(const nav_planner *planner, actl_bounds box);
int32_t actli_nav_next_cell(const nav_planner *planner, nav_scan *scan); ///< NAV_NONE at the end.
bool actli_nav_next_surface(nav_planner *planner, nav_scan *scan, nav_surface *surface);

// platforms.c

/// Where a point of a platform is on a tick. `platform` may be NAV_NONE.
actl_vec2 actli_nav_carried(const nav_planner *planner, int32_t platform, actl_vec2 point,
                            uint32_t tick);

/// Whether play has stopped or moved a platform. It then counts as a placed block, with no places.
bool actli_nav_is_astray(const nav_planner *planner, int32_t platform);

/// Whether the platforms at a link's ends, if any, ever come to where it needs them.
bool actli_nav_link_is_served(const nav_planner *planner, const nav_link *link);

/// How long after `tick` a link's platform is next as it was when the link was seen to work.
uint32_t actli_nav_ticks_until(const nav_planner *planner, const nav_link *link, uint32_t tick);

/// Whether a link's ends are about as far apart on a tick as when it was seen to work.
bool actli_nav_link_is_near(const nav_planner *planner, const nav_link *link, uint32_t tick);

/// Adds to a hash all that actli_nav_link_is_served depends on.
uint64_t actli_nav_hash_platforms(const nav_planner *planner, uint64_t hash);

// moves.c

/// A polyline to draw. Points past its capacity are dropped.
typedef struct nav_line {
    actl_vec2 *points;
    size_t count, capacity;
} nav_line;

/// Puts a fresh actor at rest on a place, just before `tick`, which is at least NAV_REST_TICKS.
/// False if it cannot stay there.
bool actli_nav_place_at_rest(nav_tester *tester, nav_place place, uint32_t tick);

/// Where a move steers on a tick. With no aim, that is where the body is.
float actli_nav_aim_x(nav_planner *planner, int32_t aim, const actl_body *body, uint32_t tick);

/// Plays a move until it stands on another floor than that of `from`, which may be NAV_NONE, and
/// returns that place. NAV_NONE if it dies, stalls, comes back, or cannot stay where it lands.
/// `ticks` gets when it landed. `line` may be NULL.
int32_t actli_nav_simulate_move(nav_tester *tester, nav_move move, int32_t from, uint32_t *ticks,
                                nav_line *line);

/// Whether a trial that has just come to a place can stop there.
bool actli_nav_can_stop(nav_tester *tester, int32_t place);

static inline void nav_draw(nav_line *line, actl_vec2 point) {
    if (line && line->count < line->capacity) {
        line->points[line->count++] = point;
    }
}

/// Runs a trial for one tick. False if it dies or is stuck.
static inline bool nav_survives_tick(nav_tester *tester, uint16_t buttons, float aim_x) {
    return !(nav_simulate(&tester->simulator, tester->trial, buttons, aim_x) & NAV_TRIAL_FAILED);
}

static inline nav_part nav_part_of(const nav_planner *planner, uint64_t facts, int32_t from,
                                   int32_t kind) {
    return (nav_part){facts << NAV_ARCHETYPE_BITS | planner->archetype, from, kind};
}

static inline uint64_t nav_facts_of(nav_part part) {
    return part.traits >> NAV_ARCHETYPE_BITS;
}

static inline uint16_t nav_archetype_of(nav_part part) {
    return (uint16_t)(part.traits % ACTLI_MAX_ARCHETYPES);
}

static inline bool nav_same_part(nav_part a, nav_part b) {
    return a.traits == b.traits && a.from == b.from && a.kind == b.kind;
}

/// The part that holds the cell of a place.
static inline nav_part nav_cell_part(const nav_planner *planner, int32_t place) {
    return nav_part_of(planner, 0, place - place % NAV_CELL_PLACES, NAV_PLACES);
}

static inline nav_platforms nav_platforms_of(const nav_planner *planner) {
    return planner->cache->room->platforms;
}

/// In cells from the origin. Rows begin below whole metres, where most floors are.
static inline int32_t nav_cell_row(float y) {
    return (int32_t)floorf(nav_clamp(y + 0.4F, -1e7F, 1e7F) / NAV_CELL_HEIGHT_METRES);
}

static inline int32_t nav_cell_column(float x) {
    return (int32_t)floorf((nav_clamp(x, -1e7F, 1e7F) / NAV_COLUMN_METRES + 0.5F) /
                           NAV_CELL_COLUMNS);
}

static inline bool nav_same_footing(float a, float b) {
    return fabsf(a - b) <= NAV_FOOTING_METRES;
}

/// The metres across and up that lie between two boxes.
static inline float nav_box_gap(actl_bounds a, actl_bounds b) {
    return nav_clamp(a.min.x - b.max.x, 0, INFINITY) + nav_clamp(b.min.x - a.max.x, 0, INFINITY) +
           nav_clamp(a.min.y - b.max.y, 0, INFINITY) + nav_clamp(b.min.y - a.max.y, 0, INFINITY);
}

static inline actl_bounds nav_around(actl_vec2 point, float margin) {
    return nav_grow((actl_bounds){point, point}, margin);
}

#endif
