#include "search.h"

enum {
    LEFT = ACTL_BUTTON_LEFT,
    RIGHT = ACTL_BUTTON_RIGHT,
    UP = ACTL_BUTTON_UP,
    DOWN = ACTL_BUTTON_DOWN,
    JUMP = ACTL_BUTTON_JUMP,
    GRAB = ACTL_BUTTON_GRAB,
    LONGEST_STEP_TICKS = 90,
    STILL_TICKS = 4,
    PRESS_TICKS = 36, ///< That an action may take to wind up.
};

/// How alike two states must be to count as one.
static const struct resolution {
    float cells_per_metre;
    float speed_classes; ///< For each metre a second.
    float phase_metres;  ///< Of a platform's travel.
    uint16_t step_ticks;
} resolutions[NAV_RESOLUTIONS] = {
    {0.8F, 0.05F, 1.5F, 10}, {1.3F, 0.12F, 1, 7}, {2, 0.2F, 0.7F, 5},
    {4, 0.35F, 0.4F, 3},     {8, 0.6F, 0.2F, 2},
};

// The order of the search, in metres of the heuristic.
static const float cost_per_visit = 1.0F;
static const float cost_per_input_change = 0.4F;
static const float cost_per_tick = 0.01F;

/// How near to a platform's path the time matters, and how far outside the level it searches.
static const float platform_margin = 3.5F;
static const float level_margin = 24;

/// The slot of a node from before a search was resumed.
static const uint32_t no_slot = UINT32_MAX;

bool actli_nav_search_init(nav_search *search, actli_arena *arena, nav_simulator *simulator,
                           const nav_abilities *abilities, const nav_platforms *platforms,
                           uint32_t nodes, uint32_t open) {
    ACTLI_ASSERT((nodes & (nodes - 1)) == 0);

    *search =
        (nav_search){.simulator = simulator,
                     .abilities = abilities,
                     .platforms = platforms,
                     .nodes = actli_arena_allocate(arena, nodes, sizeof(nav_node)),
                     .node_capacity = nodes,
                     .open = nav_heap_create(arena, open),
                     .trials = actli_arena_allocate(arena, open, simulator->trial_size),
                     .free_slots = actli_arena_allocate(arena, open, sizeof(uint32_t)),
                     .slot_capacity = open,
                     .visits = actli_arena_allocate(arena, 4 * (size_t)nodes, sizeof(nav_visit)),
                     .visit_mask = 4 * nodes - 1,
                     .parent = actli_arena_allocate(arena, 1, simulator->trial_size),
                     .child = actli_arena_allocate(arena, 1, simulator->trial_size),
                     .root = actli_arena_allocate(arena, 1, simulator->trial_size),
                     .upside_down_fact = actl_find_fact(simulator->moveset, "upside_down"),
                     .coyote_param = actl_find_param(simulator->moveset, "coyote_ticks")};
    const actl_moveset_desc *moves = actl_moveset_describe(simulator->moveset);
    for (size_t i = 0; i < moves->resource_count; i++) {
        if (search->resource_count < ACTLI_COUNT(search->resources)) {
            search->resources[search->resource_count++] =
                actl_find_number(simulator->moveset, moves->resources[i].name);
        }
    }
    return !arena->failed;
}

void actli_nav_search_begin(nav_search *search, const nav_query *query) {
    const actl_level_info *level = actl_level_get_info(actl_stage_level(search->simulator->stage));
    search->bounds = nav_grow((actl_bounds){level->min, level->max}, level_margin);
    if (++search->number == 0) {
        memset(search->visits, 0, (search->visit_mask + (size_t)1) * sizeof *search->visits);
        search->number = 1;
    }
    search->query = *query;
    search->stopped = false;
    search->kept = NULL;
    search->node_count = search->open.count = search->free_count = search->slot_count = 0;
}

static uint64_t mix(uint64_t hash, int32_t value) {
    return actli_hash_word(hash, (uint32_t)value);
}

static int32_t class_of(float value) {
    return (int32_t)floorf(nav_clamp(value, -1e9F, 1e9F));
}

static int32_t speed_class(float speed, float classes) {
    const int32_t size = fabsf(speed) > 0.5F ? 1 + class_of(fabsf(speed) * classes) : 0;
    return speed < 0 ? -size : size;
}

static actl_active base_action(const nav_search *search, const actli_trial *trial) {
    return actl_get_active(search->simulator->moveset, (const actl_controller *)trial->controller,
                           0);
}

/// 1, or -1 for a trial that falls upward.
static float up_of(const nav_search *search, const actli_trial *trial) {
    return actl_get_fact(search->simulator->moveset, (const actl_controller *)trial->controller,
                         search->upside_down_fact)
               ? -1.0F
               : 1.0F;
}

/// The cell that it is in, and beside a platform also the time.
static uint64_t cell_of(const nav_search *search, const actli_trial *trial) {
    const struct resolution *resolution = &resolutions[search->query.resolution];
    const actl_vec2 feet = trial->motion.body.position;
    const uint64_t hash = mix(mix(ACTLI_HASH_SEED, class_of(feet.x * resolution->cells_per_metre)),
                              class_of((feet.y + 0.1F) * resolution->cells_per_metre));
    const nav_platform *platform =
        actli_nav_platform_near(*search->platforms, feet, platform_margin);
    if (!platform) {
        return hash;
    }
    const float length = 2 * nav_distance(platform->shape->travel, (actl_vec2){0, 0});
    const float phase = (float)(trial->tick % platform->period) / (float)platform->period;
    // Another lap may find a second platform in another place.
    const uint32_t lap = trial->tick / platform->period % (search->query.resolution + 1);
    return mix(mix(hash, class_of(phase * length / resolution->phase_metres)), (int32_t)lap);
}

/// States with the same key count as one.
static uint64_t key_of(const nav_search *search, const actli_trial *trial, uint64_t cell) {
    const actl_body *body = &trial->motion.body;
    const float classes = resolutions[search->query.resolution].speed_classes;
    uint64_t hash = mix(cell, speed_class(body->velocity.x, classes));
    const float up = up_of(search, trial);
    hash = mix(hash, speed_class(fmaxf(up * body->velocity.y, -1), classes));
    hash =
        mix(hash, body->on_ground + 2 * body->on_wall + 8 * search->current.coyote + 32 * (up < 0));
    const bool tells_actions_apart = !search->query.rough || body->on_wall || body->at_ledge;
    return tells_actions_apart ? mix(hash, base_action(search, trial).action) : hash;
}

/// Of two states that count as one, that with more in reserve, or else more height, is the better.
static int32_t quality_of(const nav_search *search, const actli_trial *trial) {
    const nav_simulator *simulator = search->simulator;
    float reserve = 0;
    for (uint32_t i = 0; i < search->resource_count; i++) {
        const float left = actl_get_number(
            simulator->moveset, (const actl_controller *)trial->controller, search->resources[i]);
        reserve += sqrtf(nav_clamp(left, 0, search->query.rough ? 4 : 1000));
    }
    const float cells = (trial->motion.body.position.y + 0.1F) *
                        resolutions[search->query.resolution].cells_per_metre;
    const int32_t height = trial->motion.body.on_ground || search->query.rough
                               ? 0
                               : class_of((cells - floorf(cells)) * 3);
    return 1 + 3 * class_of(reserve * 2.5F) + height;
}

/// The entry for a key, whose value is 0 if the key is new. A search adds two for each node at
/// most.
static nav_visit *find_visit(const nav_search *search, uint64_t key) {
    const uint32_t check = (uint32_t)(key >> 32U);
    // A kept node has only the upper half of each key.
    uint32_t at = (search->kept ? check : (uint32_t)key) & search->visit_mask;
    while (search->visits[at].search == search->number && search->visits[at].key != check) {
        at = (at + 1) & search->visit_mask;
    }
    if (search->visits[at].search != search->number) {
        search->visits[at] = (nav_visit){check, 0, search->number};
    }
    return &search->visits[at];
}

static actli_trial *trial_in(const nav_search *search, uint32_t slot) {
    return (actli_trial *)(void *)(search->trials + slot * search->simulator->trial_size);
}

static uint32_t take_slot(nav_search *search) {
    if (search->free_count) {
        return search->free_slots[--search->free_count];
    }
    return search->slot_count < search->slot_capacity
               ? search->slot_count++
               : search->nodes[nav_heap_evict(&search->open)].slot;
}

/// Keeps the `current` path, unless one as good has led to such a state.
static void keep(nav_search *search, const actli_trial *trial) {
    const actl_vec2 feet = trial->motion.body.position;
    const uint64_t cell = cell_of(search, trial);
    const uint64_t key = key_of(search, trial, cell);
    const int32_t quality = quality_of(search, trial);
    if (search->node_count == search->node_capacity ||
        nav_distance_to_box(search->bounds, feet) > 0) {
        return;
    }
    nav_visit *state = find_visit(search, key);
    if (state->value >= quality) {
        return;
    }

    // Record the state, and count the visit to its cell.
    state->value = (uint16_t)quality;
    nav_visit *place = find_visit(search, cell);
    place->value = (uint16_t)(place->value + (place->value < UINT16_MAX));

    // Put it on the open list.
    nav_node *node = &search->nodes[search->node_count];
    *node = search->current;
    node->input_changes = trial->motion.body.on_ground ? 0 : node->input_changes;
    node->slot = take_slot(search);
    nav_copy_trial(search->simulator, trial_in(search, node->slot), trial);
    const float cost = search->query.heuristic(search, feet) +
                       cost_per_visit * (float)place->value +
                       cost_per_input_change * fminf(node->input_changes, 8) +
                       cost_per_tick * (float)node->ticks / (float)search->simulator->time_scale;
    const uint32_t priority = (uint32_t)(fminf(cost, 1e7F) * 64);
    if (search->kept) {
        search->kept[search->node_count] =
            (nav_kept_node){.key = (uint32_t)(key >> 32U),
                            .cell = (uint32_t)(cell >> 32U),
                            .cost = priority,
                            .parent = (uint16_t)(node->parent < 0 ? 0 : node->parent),
                            .quality = (uint16_t)quality,
                            .step = node->step,
                            .input_changes = (uint8_t)fminf(node->input_changes, UINT8_MAX),
                            .coyote = node->coyote,
                            .releases_jump = node->releases_jump,
                            .open = 1};
    }
    nav_heap_push(&search->open, priority, search->node_count++);
}

void actli_nav_search_add(nav_search *search, const actli_trial *trial, uint32_t root) {
    search->current =
        (nav_node){.parent = -1, .root = root, .left_ground = !trial->motion.body.on_ground};
    keep(search, trial);
}

/// Makes a node of a kept one, whose parent has been made.
static nav_node node_of(const nav_search *search, const nav_kept_node *kept) {
    const nav_node *parent = &search->nodes[kept->parent];
    const bool releases_jump = kept->releases_jump != 0;
    const bool changed =
        kept->step.buttons != parent->step.buttons || releases_jump || parent->parent < 0;
    return (nav_node){.parent = kept->parent,
                      .slot = no_slot,
                      .ticks = parent->ticks + kept->step.ticks,
                      .step_count = (uint16_t)(parent->step_count + changed + releases_jump),
                      .input_changes = kept->input_changes,
                      .step = kept->step,
                      .releases_jump = releases_jump,
                      .coyote = kept->coyote};
}

void actli_nav_search_resume(nav_search *search, const actli_trial *root, nav_kept_node *kept,
                             uint32_t count) {
    ACTLI_ASSERT(search->slot_capacity == search->node_capacity && count <= search->node_capacity);
    ACTLI_ASSERT(search->query.max_steps <= NAV_MAX_PATH_STEPS);
    search->kept = kept;
    nav_copy_trial(search->simulator, search->root, root);
    if (count == 0) {
        actli_nav_search_add(search, root, 0);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        nav_node *node = &search->nodes[search->node_count++];
        *node = i ? node_of(search, &kept[i]) : (nav_node){.parent = -1, .slot = no_slot};
        find_visit(search, (uint64_t)kept[i].key << 32U)->value = kept[i].quality;
        find_visit(search, (uint64_t)kept[i].cell << 32U)->value++;
        if (kept[i].open && node->step_count <= search->query.max_steps &&
            node->ticks <= search->query.max_ticks) {
            nav_heap_push(&search->open, kept[i].cost, i);
        }
    }
}

/// Makes `parent` the state at a node, by playing its path again if it has no trial. False if that
/// now fails.
static bool take_state(nav_search *search, uint32_t index) {
    const nav_node *node = &search->nodes[index];
    if (search->kept) {
        search->kept[index].open = 0;
    }
    if (node->slot != no_slot) {
        nav_copy_trial(search->simulator, search->parent, trial_in(search, node->slot));
        search->free_slots[search->free_count++] = node->slot;
        return true;
    }
    nav_step steps[NAV_MAX_PATH_STEPS];
    search->current = *node;
    const uint32_t count = actli_nav_search_path(search, steps);
    nav_copy_trial(search->simulator, search->parent, search->root);
    for (uint32_t tick = 0; tick < node->ticks; tick++) {
        if (nav_simulate(search->simulator, search->parent, actli_nav_buttons(steps, count, tick),
                         0) &
            NAV_TRIAL_FAILED) {
            return false;
        }
    }
    return true;
}

/// One tick of the `current` step. False if the path ends here.
static bool advance(nav_search *search, uint16_t buttons) {
    nav_node *node = &search->current;
    search->outcome = nav_simulate(search->simulator, search->child, buttons, 0);
    node->step.ticks++;
    node->ticks++;
    node->left_ground = node->left_ground || !search->child->motion.body.on_ground;
    const bool failed = search->outcome & NAV_TRIAL_FAILED;
    if ((failed && !search->query.checks_failures) || node->ticks > search->query.max_ticks) {
        return false;
    }
    const nav_verdict verdict = search->query.check(search, search->child);
    search->stopped = verdict == NAV_FOUND;
    return verdict == NAV_CONTINUE && !failed;
}

/// Whether this is a moment at which a player would think again.
static bool at_turning_point(nav_search *search, const actl_body *was, const actl_body *now) {
    const float up = up_of(search, search->child);
    if (was->on_ground && !now->on_ground && up * now->velocity.y <= 0) {
        search->current.coyote = NAV_COYOTE_BEGINS;
        return true;
    }
    return (!was->on_ground && now->on_ground) || (!was->on_wall && now->on_wall) ||
           (!was->at_ledge && now->at_ledge) || was->on_ladder != now->on_ladder ||
           (up * was->velocity.y > 0 && up * now->velocity.y <= 0);
}

/// For a body that does not move: it is asked to, and nothing is in its way.
static bool is_stunned(const actl_body *body, uint16_t buttons) {
    return buttons & (LEFT | RIGHT) && !body->on_wall && !body->at_ledge && !body->on_ladder;
}

/// A step that ended where it began would be dropped, however slow the actor is.
static bool has_moved_on(const nav_search *search, const actli_trial *trial, uint64_t cell,
                         uint64_t key) {
    const actl_body *body = &trial->motion.body;
    const uint64_t now = cell_of(search, trial);
    const bool flying = !(body->on_ground || body->on_ladder || body->in_water || body->on_wall);
    return now != cell || (flying && key_of(search, trial, now) != key);
}

/// The least that the `current` step lasts. It varies a little, so that steps end in many places.
static uint32_t choose_step_ticks(nav_search *search, uint16_t pressed) {
    const nav_query *query = &search->query;
    nav_node *node = &search->current;
    const uint32_t time_scale = search->simulator->time_scale;
    const float coyote_ticks =
        actl_get_param(search->simulator->moveset,
                       (const actl_controller *)search->child->controller, search->coyote_param, 0);
    if (search->nodes[node->parent].coyote == NAV_COYOTE_BEGINS && !pressed && coyote_ticks >= 3) {
        node->coyote = NAV_COYOTE_ENDS;
        return (uint32_t)fminf(coyote_ticks, (float)(LONGEST_STEP_TICKS * time_scale)) - 1;
    }
    const uint32_t ticks = resolutions[query->resolution].step_ticks * time_scale;
    const uint64_t random =
        mix(mix(ACTLI_HASH_SEED + query->seed, node->parent), node->step.buttons);
    return ticks + (uint32_t)(random >> 32U) % (ticks / 2 + 1) - ticks / 4;
}

/// Simulates the `current` step until something changes, and keeps the state that it ends in. False
/// if `pressed` starts no action.
static bool simulate_step(nav_search *search, uint16_t buttons, uint16_t pressed) {
    const actli_trial *trial = search->child;
    const actl_body *body = &trial->motion.body;
    const uint32_t time_scale = search->simulator->time_scale;
    const uint32_t least_ticks = choose_step_ticks(search, pressed);
    const bool timed = search->current.coyote == NAV_COYOTE_ENDS;
    const uint64_t cell = cell_of(search, trial);
    const uint64_t key = key_of(search, trial, cell);
    const bool waiting =
        actli_nav_platform_near(*search->platforms, body->position, platform_margin);
    for (uint32_t tick = 1, still = 0; tick <= LONGEST_STEP_TICKS * time_scale; tick++) {
        const actl_body was = *body;
        if (!advance(search, buttons)) {
            return true;
        }
        if (pressed && tick == 1 && base_action(search, trial).frame != 0) {
            return false;
        }
        const bool moved = was.position.x != body->position.x || was.position.y != body->position.y;
        const bool winding_up = pressed && tick < PRESS_TICKS * time_scale;
        still = moved || winding_up || waiting || is_stunned(body, buttons) ? 0 : still + 1;
        if (at_turning_point(search, &was, body) || still == STILL_TICKS * time_scale ||
            (tick >= least_ticks && (timed || has_moved_on(search, trial, cell, key)))) {
            break;
        }
    }
    keep(search, trial);
    return true;
}

/// Holds buttons from the parent's state, of which `pressed` are pressed anew. False if that press
/// starts no action.
static bool try_step(nav_search *search, uint32_t index, uint16_t buttons, uint16_t pressed) {
    const nav_node *parent = &search->nodes[index];
    buttons |= search->abilities->run_button;
    const bool changed = buttons != parent->step.buttons || pressed || parent->parent < 0;
    const bool releases_jump = pressed & parent->step.buttons & JUMP;
    const uint32_t step_count = parent->step_count + (uint32_t)changed + releases_jump;
    if (search->stopped || step_count > search->query.max_steps) {
        return false;
    }
    search->current = (nav_node){.parent = (int32_t)index,
                                 .root = parent->root,
                                 .ticks = parent->ticks,
                                 .step_count = (uint16_t)step_count,
                                 .input_changes = (uint16_t)(parent->input_changes + changed),
                                 .step = {buttons, 0},
                                 .releases_jump = releases_jump,
                                 .left_ground = parent->left_ground,
                                 .notes = {parent->notes[0], parent->notes[1]}};
    nav_copy_trial(search->simulator, search->child, search->parent);
    const bool ended = releases_jump && !advance(search, buttons & (uint16_t)~JUMP);
    return ended || simulate_step(search, buttons, pressed);
}

/// Tries the buttons that do something while they are held, with one direction or none.
static void try_holds(nav_search *search, uint32_t index, uint16_t side) {
    const actl_body *body = &search->parent->motion.body;
    const uint16_t held = search->nodes[index].step.buttons;
    const bool thorough = search->query.resolution > 1 || search->abilities->flies;
    const bool at_wall = body->on_wall || body->at_ledge;
    const uint16_t jump = body->on_ground ? 0 : held & JUMP;
    try_step(search, index, side | jump, 0);
    if (held & search->abilities->held_buttons) {
        try_step(search, index, side | (held & search->abilities->held_buttons), 0);
    }
    if (jump && (thorough || (up_of(search, search->parent) * body->velocity.y > 0 &&
                              side == (held & (LEFT | RIGHT))))) {
        try_step(search, index, side, 0);
    }
    if (body->on_ladder || body->in_water || body->at_ledge || thorough) {
        try_step(search, index, side | UP, 0);
    }
    if (body->on_ladder || body->above_ladder || body->in_water || thorough ||
        (body->on_ground && side && (at_wall || body->cramped || held & DOWN))) {
        try_step(search, index, side | DOWN, 0);
    }
    if (body->on_wall && side == (body->on_wall < 0 ? LEFT : RIGHT)) {
        try_step(search, index, side | GRAB | UP, 0);
    }
}

/// A press that does nothing in one direction is not tried in the others.
static void try_presses(nav_search *search, uint32_t index) {
    static const uint16_t sides[] = {LEFT, RIGHT, 0};
    static const uint16_t aims[] = {LEFT, RIGHT, UP, UP | LEFT, UP | RIGHT};
    const actl_body *body = &search->parent->motion.body;
    const uint16_t held = search->nodes[index].step.buttons;
    for (size_t i = 0; i < ACTLI_COUNT(sides); i++) {
        if (!try_step(search, index, sides[i] | JUMP, JUMP) && !body->near_wall) {
            break;
        }
    }
    if (body->on_oneway) {
        try_step(search, index, DOWN | JUMP, JUMP);
    }
    for (unsigned left =
             search->abilities->buttons & ~(unsigned)(held | search->abilities->run_button);
         left; left &= left - 1) {
        const uint16_t button = (uint16_t)(left & (0U - left));
        for (size_t i = 0;
             i < ACTLI_COUNT(aims) && try_step(search, index, aims[i] | button, button); i++) {
        }
    }
}

bool actli_nav_search_run(nav_search *search, uint64_t ticks) {
    const uint64_t end = search->simulator->ticks + ticks;
    while (!search->stopped && search->open.count && search->simulator->ticks < end) {
        // Take the most promising state off the open list.
        const uint32_t index = nav_heap_pop(&search->open);
        if (!take_state(search, index)) {
            continue;
        }

        // Expand it.
        try_holds(search, index, LEFT);
        try_holds(search, index, RIGHT);
        try_holds(search, index, 0);
        try_presses(search, index);
    }
    return !search->stopped && search->open.count;
}

static void prepend(nav_step *steps, uint32_t *first, uint32_t end, nav_step step) {
    if (*first < end && steps[*first].buttons == step.buttons) {
        steps[*first].ticks = (uint16_t)(steps[*first].ticks + step.ticks);
    } else if (step.ticks) {
        steps[--*first] = step;
    }
}

uint32_t actli_nav_search_path(const nav_search *search, nav_step *steps) {
    const uint32_t end = search->current.step_count;
    uint32_t first = end;
    for (const nav_node *node = &search->current; node->parent >= 0;
         node = &search->nodes[node->parent]) {
        const nav_step step = node->step;
        prepend(steps, &first, end,
                (nav_step){step.buttons, (uint16_t)(step.ticks - node->releases_jump)});
        prepend(steps, &first, end,
                (nav_step){step.buttons & (uint16_t)~JUMP, node->releases_jump});
    }
    memmove(steps, steps + first, (end - first) * sizeof *steps);
    return end - first;
}
