// The explorer plays a stage as a tester would, for `reach` and `audit`. It plans each leg with
// trials of the actor alone, which are quick, and then plays the plan on the stage itself. So
// doors, scenes, enemies and a game's own systems all act on it, and whatever it has done can be
// replayed.
//
// Its files build on each other in this order: playback.c plays the stage and goes back in time,
// targets.c lists what can be visited, past_searches.c saves repeating a search, travel.c goes
// to a target, fight.c strikes one, and priorities.c chooses which comes next. Over them, explore.c
// plays the level through.
#ifndef ACTLI_PLAYTEST_EXPLORER_H
#define ACTLI_PLAYTEST_EXPLORER_H

#include "air_grid.h"
#include "index_map.h"
#include "search.h"

typedef enum target_kind {
    TARGET_SENSOR,    ///< A pickup, checkpoint, goal or trigger.
    TARGET_PROMPT,    ///< An object that starts a scenario on the confirm button.
    TARGET_DOOR,      ///< A door to another room, or to another place in this one.
    TARGET_CROSSING,  ///< A stretch of the room's edge, with another room beyond it.
    TARGET_MAP_EDGE,  ///< The left or right of the room, with nothing beyond it.
    TARGET_OPPONENT,  ///< An actor to strike.
    TARGET_BREAKABLE, ///< A solid to strike.
    TARGET_AREA,      ///< A box to touch.
    TARGET_FOOTING,   ///< A box to stand or swim in.
    TARGET_POINT,     ///< A point to stop at, or to pass if it is in the air.
} target_kind;

/// What the way so far has done with a target. Going back in time undoes it.
typedef struct target_visits {
    uint32_t progress; ///< The explorer's, after the last visit.
    uint16_t count;
    uint8_t repeats;  ///< Visits since the explorer last made progress.
    uint8_t failures; ///< Attempts that did not get there.
} target_visits;

typedef struct target {
    target_kind kind;
    actl_role role; ///< A sensor's.
    uint32_t room;
    int32_t object;     ///< Or -1.
    const char *name;   ///< Never NULL.
    actl_bounds bounds; ///< Wherever it moves.
    uint64_t tag;       ///< Of a sensor in the world, or an opponent's handle.
    uint32_t next_room; ///< Where a door or a crossing leads.
    bool repeatable;    ///< A second visit may do something.
    bool on_entry;      ///< It acts when it is entered, as a sensor and most doors do.
    bool on_ground;     ///< It is a point to stand at.
    bool listed;        ///< An audit reports on it.
    /// It fires only once, and its scenario asks for an item, a flag or a property.
    bool is_lock;
    bool was_scanned; ///< It has been present, so `is_lock` is known.

    bool present;        ///< It is in the current room, and switched on.
    bool wanted;         ///< The search under way ends at it.
    bool avoided;        ///< Searches keep out of it, unless it is wanted or has been visited.
    bool started_inside; ///< The search under way began in it.
    uint32_t survey;     ///< The last survey after which a trial touched it, or 0.
    uint32_t misses;     ///< How many playthroughs have seen it, and then lost the way to it.
    target_visits visits;

    int32_t way;    ///< The first kept way that touches it, or -1,
    uint32_t ticks; ///< and how long that takes to.
} target;

/// One tick of a way.
typedef struct way_input {
    uint16_t held;
    uint16_t choice; ///< 1 more than the dialogue option to pick, or 0.
} way_input;

typedef ACTLI_ARRAY(way_input) way_inputs;

typedef struct visit_record {
    uint32_t target, ticks;
    target_visits before;
    bool failed;
} visit_record;

/// A moment of play to go back to.
typedef struct bookmark {
    void *snapshot;
    size_t size, capacity;
    size_t ticks, visit_count;
    uint32_t progress, deaths;
} bookmark;

/// What the explorer notes on each path of a search.
enum {
    NOTE_LEFT_START, ///< 1 once the path has been clear of the targets that the search began in.
    NOTE_FOOTING,    ///< 1 more than the index of the last footing on it.
};

typedef struct explorer explorer;

/// What a playthrough is for.
typedef struct objective {
    bool (*is_destination)(const explorer *self, const target *target);
    /// It goes on until no destination and no new sensor is left, and keeps the way to each
    /// destination. Otherwise it ends at the first destination.
    bool collects;
    bool accepts_death;      ///< A death ends it, as a destination does.
    bool may_enter_avoided;  ///< An avoided target is visited, if nothing else leads on.
    uint32_t max_resolution; ///< Of its searches.
    uint64_t search_ticks;   ///< The most that one coarse search for a target may take.
    bool finer_gets_more;    ///< Finer searches may take up to four times that.
    uint64_t reorder_ticks;  ///< What it may spend on other orders of keys and switches.
    /// Called after each visit. With `whole`, it must make the survey. May be NULL.
    void (*look_around)(explorer *self, bool whole);
    /// Called when a scene will not give the controls back. May be NULL.
    void (*locked_out)(explorer *self);
} objective;

struct explorer {
    actl_stage *stage;
    actl_actor actor;
    uint32_t slot;
    const char *without; ///< Or NULL.
    actli_arena arena;   ///< If it has failed, everything stops.
    void *user;

    uint64_t max_trial_ticks;
    bool (*keep_going)(explorer *self); ///< Reports progress.
    bool out_of_budget;
    bool cut_short; ///< Some search has had to stop before it had tried everything.

    // Playback.
    way_inputs way; ///< From the start to now.
    size_t max_way_ticks;
    uint16_t first_held;
    bool makes_choices;
    ACTLI_ARRAY(visit_record) visits;
    uint32_t progress; ///< Counts first visits, and new states of the story.
    uint32_t deaths, menus;
    float damage_dealt, damage_taken;
    actl_actor opponent; ///< Damage to any other is not counted.
    bookmark start;
    ACTLI_ARRAY(way_inputs) kept_ways;
    bool extends_kept_way; ///< The last kept way is the start of `way`.
    actl_listener_fn *listener;
    void *listener_user;

    // The room as it is now.
    uint32_t room;
    uint32_t ground;   ///< A number that terrains share if they differ only in what it has broken.
    uint64_t terrain;  ///< A hash of the room, what has changed in its solids, and the moveset.
    index_map grounds; ///< By terrain.
    uint64_t layout;   ///< The terrain, with the sensors that are there.
    ACTLI_ARRAY(target) targets;
    index_map target_indexes;
    ACTLI_ARRAY(actl_shape) shapes;
    size_t *entered_at; ///< By room: 1 more than the tick of the way that it was last entered on.

    // Searching.
    const objective *objective;
    uint32_t resolution, survey;
    uint32_t postponed;      ///< 1 more than the target that it keeps out of for now, or 0.
    bool saw_all;            ///< The last search for a target has failed by running out of moves.
    bool has_met_damage;     ///< Some trial has touched a hazard that only hurts.
    index_map past_searches; ///< A set of all that past_searches.c remembers.
    ACTLI_ARRAY(uint64_t) searched_cells; ///< Where the search under way has stood.
    nav_simulator simulator;
    actli_arena search_arena, terrain_arena;
    uint64_t prepared_terrain;
    nav_abilities abilities;
    nav_platforms platforms;
    nav_air_grid air; ///< Its marks count the cells to the nearest wanted target.
    nav_search search;
    actli_trial *trial, *spare;
    nav_step *steps;
    /// Sees each tick of a search, deadly ones too. May be NULL.
    nav_verdict (*watch)(explorer *self, nav_search *search, const actli_trial *trial);
    actl_vec2 nearest; ///< The nearest that a trial has come to a destination,
    float distance;    ///< and how near that is.
};

static inline const actl_body *explorer_body(const explorer *self) {
    return actli_stage_body(self->stage, self->slot);
}

static inline const actl_level *explorer_level(const explorer *self) {
    return actl_stage_level(self->stage);
}

static inline uint64_t target_key(uint32_t room, target_kind kind, uint64_t id) {
    return actli_hash_word(actli_hash_word(actli_hash_word(ACTLI_HASH_SEED, room), kind), id);
}

/// A hash of `seed` and of the cell of a square grid that some feet are in.
static inline uint64_t actli_cell_key(uint64_t seed, actl_vec2 feet, float cell_metres) {
    // Floors lie at whole metres, so rows begin a little below those.
    const uint64_t column = (uint64_t)(int64_t)floorf(feet.x / cell_metres);
    const uint64_t row = (uint64_t)(int64_t)floorf((feet.y + 0.1F) / cell_metres);
    return actli_hash_word(actli_hash_word(actli_hash_word(ACTLI_HASH_SEED, seed), column), row);
}

/// A sensor goes by its object and role, or if it is of tiles, by its tag.
static inline uint64_t sensor_id(int32_t object, actl_role role, uint64_t tag) {
    return object >= 0 ? (uint64_t)role << 32U | (uint32_t)object : tag;
}

/// Where the feet of a body of some size are when it touches a target.
static inline actl_bounds feet_bounds(const target *touched, actl_vec2 size) {
    const actl_bounds box = touched->bounds;
    if (touched->kind == TARGET_POINT || touched->kind == TARGET_FOOTING) {
        return box;
    }
    if (touched->kind == TARGET_CROSSING) {
        return nav_grow(box, size.y);
    }
    return (actl_bounds){{box.min.x - size.x / 2, box.min.y - size.y},
                         {box.max.x + size.x / 2, box.max.y}};
}

/// Whether a trial's ACTLI_TRIAL_ bits show a way to die. Damage is one only for an actor with
/// health.
static inline bool is_deadly(const explorer *self, unsigned outcome) {
    return outcome & ACTLI_TRIAL_DIED && (!(outcome & ACTLI_TRIAL_HURT) ||
                                          actl_find_number(self->simulator.moveset, "health") >= 0);
}

static inline bool is_supported(const actl_body *body) {
    return body->on_ground || body->in_water;
}

// playback.c

/// Takes a stage over. Call actli_explorer_end afterwards, also on failure.
actl_result actli_explorer_begin(explorer *self, actl_error *error);

/// Puts the stage back as it was, and frees everything.
void actli_explorer_end(explorer *self);

/// False once the budget or the memory has run out.
bool actli_explorer_may_go_on(explorer *self);

/// Plays one tick of the stage. False if the actor died on it, or the way can be no longer.
bool actli_explorer_play(explorer *self, way_input input);

/// Plays with nothing held. False as for actli_explorer_play.
bool actli_explorer_idle(explorer *self, uint32_t ticks);

/// Sits through a death or a scene, confirms its lines and picks its options. With `listens`, it
/// also waits for lines that lock nothing. False if the controls never come back.
bool actli_explorer_await_control(explorer *self, bool listens);

/// Notes a visit to a target, or a failure to get there, in a way that going back undoes.
void actli_explorer_visit(explorer *self, size_t index);
void actli_explorer_note_failure(explorer *self, size_t index);

void actli_bookmark_set(explorer *self, bookmark *mark);
void actli_bookmark_return(explorer *self, const bookmark *mark);
void actli_bookmark_free(explorer *self, bookmark *mark);

/// Keeps the way so far, and returns its index among the kept ways.
int32_t actli_explorer_keep_way(explorer *self);

/// Adds a way's commands to a replay. After the last tick, it lets go of everything.
actl_result actli_write_way(actl_replay *replay, uint32_t first_tick, uint16_t first_held,
                            const way_input *inputs, size_t ticks);

// targets.c

/// Finds a target by its room, kind and `id`, or adds it. NULL if there is no memory. Targets move
/// when one is added.
target *actli_explorer_target(explorer *self, target prototype, uint64_t id);

/// Adds the pickups, checkpoints, goals and triggers that each room starts with.
void actli_explorer_list_sensors(explorer *self);

/// Brings `terrain`, `ground`, `layout` and the targets up to date with the stage.
void actli_explorer_scan(explorer *self);

/// Says that the terrain differs from the last scan's only by what the actor has broken near it.
void actli_explorer_keep_ground(explorer *self);

/// A hash of what decides which doors open: the terrain, the flags, and the actor's items.
uint64_t actli_explorer_story(const explorer *self);

/// Whether a trial, or a copy of the actor, is at a target.
bool actli_target_is_touched(const target *target, const actli_trial *trial);

/// The crossing or the map edge that a body has gone over, or NULL.
target *actli_explorer_edge_at(explorer *self, const actl_body *body);

// past_searches.c

/// What a search from the actor to the wanted targets is asked.
typedef struct search_purpose {
    bool repeatable; ///< If not, it says nothing of any other search.
    uint64_t key;
    actl_vec2 feet; ///< Where the actor stands, or is about to land.
} search_purpose;

search_purpose actli_search_purpose(explorer *self);

bool actli_search_has_failed(const explorer *self, const search_purpose *purpose,
                             uint32_t resolution);

/// Adds to `searched_cells`.
void actli_search_note_footing(explorer *self, actl_vec2 feet);

/// Remembers that a search has failed from all of `searched_cells`.
void actli_search_note_failure(explorer *self, const search_purpose *purpose, uint32_t resolution);

/// Whether an earlier survey has stood at a place, so that this one need not go on from there.
bool actli_survey_ends_at(const explorer *self, const search_purpose *purpose, actl_vec2 feet);

/// Remembers a survey. If it has `met_earlier` ones, what they saw counts as seen.
void actli_survey_finish(explorer *self, const search_purpose *purpose, bool met_earlier);

/// A hash of the terrain, but for the changes near a place.
uint64_t actli_hash_distant_changes(const explorer *self, actl_vec2 place);

// travel.c

/// Marks the targets that the actor can get to as seen. It plays nothing.
void actli_explorer_survey(explorer *self);

/// Searches everywhere from a trial, or for NULL from the actor, unless `watch` stops it. It plays
/// nothing, and marks the targets that it touches as seen.
bool actli_explorer_search(explorer *self, const actli_trial *from, uint32_t resolution);

/// Makes the search and its trials ready for the stage as it is now.
bool actli_explorer_prepare(explorer *self);

/// Goes to one of the wanted targets, and returns its index. If it cannot, it returns -1 with the
/// stage as it was. A death that the objective accepts returns -1 too, but stays.
int32_t actli_explorer_travel(explorer *self);

/// Makes one target the only wanted one, or none for -1.
void actli_explorer_want_only(explorer *self, int32_t index);

// fight.c

/// Strikes an opponent or a breakable solid that it has come to, until that is gone or it gives up.
void actli_explorer_fight(explorer *self, int32_t index);

// explore.c

/// Plays toward an objective. On success the stage is where that ended, and otherwise as it was.
bool actli_explore(explorer *self, const objective *objective);

#endif
