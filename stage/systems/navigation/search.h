// A best-first search over exact states of an actor, by pressing buttons. It knows no action by
// name. It takes the most promising state from the open list, tries each plausible input from there
// for a short step, and keeps the states that are new. States that are much alike count as one, and
// those in little-visited places come first.
#ifndef ACTLI_NAVIGATION_SEARCH_H
#define ACTLI_NAVIGATION_SEARCH_H

#include "heap.h"
#include "simulator.h"

typedef enum nav_verdict { NAV_CONTINUE, NAV_PRUNE, NAV_FOUND } nav_verdict;

typedef struct nav_search nav_search;

enum { NAV_RESOLUTIONS = 5, NAV_MAX_PATH_STEPS = 96 };

/// What to search for.
typedef struct nav_query {

    /// Sees the trial after each tick. It may write the notes of the search's `current` path.
    nav_verdict (*check)(nav_search *search, const actli_trial *trial);
    float (*heuristic)(const nav_search *search, actl_vec2 feet); ///< Metres that are left.
    void *user;
    uint32_t resolution;  ///< From 0, coarse and quick, to NAV_RESOLUTIONS - 1.
    uint32_t seed;        ///< Varies how long buttons are held.
    uint32_t max_steps;   ///< Of a path.
    uint32_t max_ticks;   ///< Likewise.
    bool checks_failures; ///< `check` also sees the tick on which a trial dies or is stuck.
    bool rough;           ///< It tells few states apart, so as to cover a whole level quickly.
} nav_query;

/// Where a path is in running off an edge. The last moment for a jump is a state of its own.
enum { NAV_NO_COYOTE, NAV_COYOTE_BEGINS, NAV_COYOTE_ENDS };

/// The last step of a path.
typedef struct nav_node {
    int32_t parent; ///< -1 for a root.
    uint32_t root;
    uint32_t slot; ///< Of its trial, until it is expanded.
    uint32_t ticks;
    uint16_t step_count;    ///< Of its path, at most.
    uint16_t input_changes; ///< Changes of buttons since it last stood on the ground.
    nav_step step;
    bool releases_jump; ///< The step begins with a tick in which jump is let go.
    bool left_ground;   ///< Its path has left the ground.
    uint8_t coyote;
    uint32_t notes[2]; ///< The caller's. A path starts with those of its parent.
} nav_node;

/// What a search needs of a node to go on with it later. It holds no trial, and has no padding.
typedef struct nav_kept_node {
    uint32_t key, cell, cost;
    uint16_t parent; ///< An earlier node. The first is the root.
    uint16_t quality;
    nav_step step;
    uint8_t input_changes, coyote, releases_jump;
    uint8_t open; ///< It is still to be expanded.
} nav_kept_node;

/// An entry of a hash table: the quality of the best state with a key, or the visits to a cell.
typedef struct nav_visit {
    uint32_t key;
    uint16_t value;
    uint16_t search; ///< The entry is empty unless this is the number of the search under way.
} nav_visit;

struct nav_search {
    nav_simulator *simulator;
    const nav_abilities *abilities;
    const nav_platforms *platforms;
    nav_query query;
    nav_node current; ///< The path to the trial that `check` sees.
    unsigned outcome; ///< The ACTLI_TRIAL_ bits of its last tick.
    bool stopped;     ///< `check` said so, and `current` is that path.

    nav_node *nodes;
    uint32_t node_count, node_capacity;
    nav_heap open;
    char *trials;
    uint32_t *free_slots;
    uint32_t free_count, slot_count, slot_capacity;
    nav_visit *visits;
    uint32_t visit_mask;
    uint16_t number;
    actli_trial *parent, *child;
    nav_kept_node *kept; ///< NULL unless the search was resumed.
    actli_trial *root;   ///< Of a resumed search.
    actl_bounds bounds;
    int32_t coyote_param, upside_down_fact;
    int32_t resources[8];
    uint32_t resource_count;
};

/// Makes room for `nodes` states, a power of two, of which `open` may wait at once. The search
/// allocates nothing after this. False if there is no memory.
bool actli_nav_search_init(nav_search *search, actli_arena *arena, nav_simulator *simulator,
                           const nav_abilities *abilities, const nav_platforms *platforms,
                           uint32_t nodes, uint32_t open);

void actli_nav_search_begin(nav_search *search, const nav_query *query);

/// Adds a state to start from. `root` comes back in the nodes that descend from it.
void actli_nav_search_add(nav_search *search, const actli_trial *trial, uint32_t root);

/// In place of actli_nav_search_add: goes on with the `count` nodes that `kept` holds, which may be
/// none, and keeps them up to date. Their inputs are played again from `root`, which need not be
/// as it was. `kept` has room for all the search's nodes, and all of those may wait at once.
void actli_nav_search_resume(nav_search *search, const actli_trial *root, nav_kept_node *kept,
                             uint32_t count);

/// Goes on for about `ticks` trial ticks. False once it has stopped, or has nothing left to try.
bool actli_nav_search_run(nav_search *search, uint64_t ticks);

/// Writes the `current` path into room for `max_steps`, and returns how many steps it has.
uint32_t actli_nav_search_path(const nav_search *search, nav_step *steps);

#endif
