// A best-first search over exact states of an actor, by pressing buttons. It knows no action by
// name. States that are much alike count as one, and those in little-visited places come first.
#ifndef ACTLI_NAVIGATION_SEARCH_H
#define ACTLI_NAVIGATION_SEARCH_H

#include "systems/navigation/heap.h"
#include "systems/navigation/lab.h"

typedef enum nav_verdict { NAV_GO_ON, NAV_DROP, NAV_STOP } nav_verdict;

typedef struct nav_search nav_search;

enum { NAV_GRAINS = 5 };

typedef struct nav_quest {
    nav_lab *lab;
    const nav_skills *skills;
    nav_platforms platforms;
    /// Sees the living trial after each tick, with that tick's ACTLI_TRIAL_ bits.
    nav_verdict (*judge)(const nav_search *search, const actli_trial *trial, unsigned bits);
    float (*estimate)(const nav_search *search, actl_vec2 feet); ///< Metres that are left.
    void *user;
    uint32_t grain;     ///< From 0, coarse and quick, to NAV_GRAINS - 1.
    uint32_t seed;      ///< Varies how long buttons are held.
    uint32_t max_steps; ///< Of a path.
    uint32_t max_ticks; ///< Likewise.
} nav_quest;

typedef struct nav_node {
    int32_t parent; ///< -1 for a root.
    uint32_t root;
    uint32_t slot; ///< Of its trial, until it is expanded.
    uint32_t ticks;
    uint16_t step_count; ///< Of its path, at most.
    uint16_t effort;     ///< Changes of buttons since it last stood on the ground.
    nav_step step;
    bool repressed; ///< The step begins with a tick in which jump is let go.
    bool flown;     ///< Its path has left the ground.
    uint8_t brink;  ///< 1 as it runs off an edge, and 2 at the end of its coyote time.
} nav_node;

typedef struct nav_visit {
    uint32_t key;
    int32_t value;
} nav_visit;

struct nav_search {
    nav_quest quest;
    nav_node current; ///< The path to the trial that `judge` sees.
    bool stopped;     ///< `judge` said so, and `current` is that path.

    nav_node *nodes;
    uint32_t node_count, node_capacity;
    nav_heap open;
    char *trials;
    uint32_t *free_slots;
    uint32_t free_count, slot_count, slot_capacity;
    nav_visit *visits;
    uint32_t visit_mask;
    actli_trial *parent, *child;
    actl_bounds bounds;
    int32_t coyote_param;
    int32_t resources[8];
    uint32_t resource_count;
};

/// Makes room for `nodes` states, a power of two, of which `open` may wait at once. The search
/// allocates nothing after this. False if there is no memory.
bool actli_nav_search_init(nav_search *search, actli_arena *arena, const nav_lab *lab,
                           uint32_t nodes, uint32_t open);

void actli_nav_search_begin(nav_search *search, const nav_quest *quest);

/// Adds a state to start from. `root` comes back in the nodes that descend from it.
void actli_nav_search_add(nav_search *search, const actli_trial *trial, uint32_t root);

/// Goes on for about `ticks` trial ticks. False once it has stopped, or has nothing left to try.
bool actli_nav_search_run(nav_search *search, uint64_t ticks);

/// Writes the `current` path into room for `max_steps`, and returns how many steps it has.
uint32_t actli_nav_search_path(const nav_search *search, nav_step *steps);

#endif
