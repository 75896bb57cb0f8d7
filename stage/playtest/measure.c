// Measuring moves. Nothing here knows an action by name: it presses buttons, and sees what starts.
//
// The search is breadth first. It begins from a full run and from a standstill, and presses each
// chord of buttons. When that starts an action for the first time, the play is kept as a branch,
// and every chord is then tried at a few moments of that branch. So it finds a double jump, the
// third blow of a combo, and a jump that needs a crouch. It then begins again with its resources
// filled, for the moves that it could not pay for.
#include <actionctl/playtest.h>
#include <actionctl/save.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "runtime.h"
#include "simulator.h"

enum {
    MAX_RUN_UP_SECONDS = 10,
    MAX_MOVE_SECONDS = 10,
    MAX_CHARGE_SECONDS = 3,
    CHARGE_STEPS_PER_SECOND = 6,
    MAX_PRESSES = 6, ///< In one branch.
    MAX_MOMENTS = 12,
    DIRECTIONS = ACTL_BUTTON_LEFT | ACTL_BUTTON_RIGHT | ACTL_BUTTON_UP | ACTL_BUTTON_DOWN,
};

/// From `tick` on, exactly these buttons are held.
typedef struct change {
    uint32_t tick;
    uint16_t held;
} change;

/// A tick of a branch on which another press is worth trying.
typedef struct moment {
    uint32_t tick;
    const char *words;
} moment;

/// A way to play from the stage's first state. Its ticks count from there.
typedef struct branch {
    change changes[1 + 3 * MAX_PRESSES];
    size_t change_count, press_count;
    uint32_t pressed; ///< The tick of its last press.
    uint32_t origin;  ///< The tick of its last press on the ground, from which it is measured.
    const char *input;
    moment moments[MAX_MOMENTS];
    size_t moment_count;
} branch;

typedef struct snapshot {
    void *bytes;
    size_t size;
} snapshot;

typedef struct owned_measurements {
    actl_measurements measurements;
    actli_arena arena;
} owned_measurements;

typedef struct search {
    actl_stage *stage;
    actl_actor player;
    uint32_t first_tick, tick_rate;
    uint16_t run_button; ///< It runs faster while this is held. It may be none.
    actli_arena scratch, *results;
    size_t snapshot_capacity;
    snapshot given, first, before_press; ///< `first` is the start of the branches.
    snapshot charged; ///< Before the last charge's release, where a longer one goes on from.
    uint32_t charged_origin;
    /// By action: it has been measured, or it came with no press, as falling does.
    bool known[ACTL_MAX_ACTIONS];
    ACTLI_ARRAY(branch) branches;
    ACTLI_ARRAY(actl_measurement) moves;
    ACTLI_ARRAY(const char *) left_out;
    ACTLI_ARRAY(actl_vec2) path;
} search;

// Playing a branch.

static actl_actor_info player_of(const search *s) {
    actl_actor_info info = {0};
    (void)actl_stage_actor(s->stage, s->player, &info);
    return info;
}

static uint32_t now(const search *s) {
    return actl_stage_tick(s->stage) - s->first_tick;
}

static void take_snapshot(const search *s, snapshot *into) {
    into->size = actl_stage_snapshot(s->stage, into->bytes, s->snapshot_capacity);
}

static void restore(const search *s, const snapshot *from) {
    const actl_result result = actl_stage_restore(s->stage, from->bytes, from->size);
    ACTLI_ASSERT(result == ACTL_OK);
}

static uint16_t held_before(const branch *play, uint32_t tick) {
    uint16_t held = 0;
    for (size_t i = 0; i < play->change_count && play->changes[i].tick < tick; i++) {
        held = play->changes[i].held;
    }
    return held;
}

static void step(const search *s, const branch *play) {
    const uint16_t before = held_before(play, now(s));
    const uint16_t held = held_before(play, now(s) + 1);
    const actl_intent intent = {
        .held = held, .pressed = held & (uint16_t)~before, .released = before & (uint16_t)~held};
    (void)actl_stage_set_intent(s->stage, s->player, &intent);
    (void)actl_stage_step(s->stage);
}

static void play_until(const search *s, const branch *play, uint32_t tick) {
    restore(s, &s->first);
    while (now(s) < tick) {
        step(s, play);
    }
}

/// The action of the last tick's event `index`, if that is of the given type; or -1.
static int32_t action_of_event(const search *s, uint32_t index, actl_event_type type) {
    const actl_event *event = &actl_stage_events(s->stage)->items[index];
    return event->type == type ? actl_find_action(player_of(s).moveset, event->name) : -1;
}

static bool has_event(const search *s, actl_event_type type, int32_t action) {
    for (uint32_t i = 0; i < actl_stage_events(s->stage)->count; i++) {
        if (action_of_event(s, i, type) == action) {
            return true;
        }
    }
    return false;
}

static const actl_action_desc *describe(const search *s, int32_t action) {
    return &actl_moveset_describe(player_of(s).moveset)->actions[action];
}

/// Notes the PassiveActions that began on a tick with no press.
static void note_passive_actions(search *s) {
    for (uint32_t i = 0; i < actl_stage_events(s->stage)->count; i++) {
        const int32_t action = action_of_event(s, i, ACTL_EVENT_ENTER);
        if (action >= 0 && describe(s, action)->kind == ACTL_PASSIVE) {
            s->known[action] = true;
        }
    }
}

/// An action that began on the last tick and is not yet known, or -1.
static int32_t find_new_action(const search *s, bool adhoc_only) {
    for (uint32_t i = 0; i < actl_stage_events(s->stage)->count; i++) {
        const int32_t action = action_of_event(s, i, ACTL_EVENT_ENTER);
        if (action >= 0 && !s->known[action] &&
            (!adhoc_only || describe(s, action)->kind == ACTL_ADHOC)) {
            return action;
        }
    }
    return -1;
}

static bool is_starting_a_phase(const search *s, int32_t action) {
    const actl_actor_info info = player_of(s);
    for (int32_t layer = 0; layer < ACTL_MAX_LAYERS; layer++) {
        const actl_active active = actl_get_active(info.moveset, info.controller, layer);
        if (active.action == action && active.phase_frame == 0 && !active.frozen) {
            return true;
        }
    }
    return false;
}

// Measuring one move.

static void add_moment(branch *play, uint32_t tick, const char *words) {
    // A button that is held comes up on the tick before its next press, which needs room.
    if (play->moment_count < MAX_MOMENTS) {
        play->moments[play->moment_count++] =
            (moment){tick > play->pressed + 2 ? tick : play->pressed + 2, words};
    }
}

static void add_move(search *s, const branch *play, int32_t action) {
    actl_vec2 *path = actli_arena_copy(s->results, s->path.items, s->path.count, sizeof *path);
    if (path == NULL) {
        return;
    }
    actl_measurement move = {.action = actli_arena_text(s->results, describe(s, action)->name),
                             .input = play->input,
                             .ticks = (uint32_t)s->path.count - 1,
                             .path = path};
    for (size_t i = 0; i < s->path.count; i++) {
        path[i] = (actl_vec2){path[i].x - s->path.items[0].x, path[i].y - s->path.items[0].y};
        move.height = fmaxf(move.height, path[i].y);
    }
    move.distance = path[move.ticks].x;
    (void)ACTLI_APPEND(s->results, &s->moves, move);
}

/// Plays a branch whose action enters on the tick `entry`. It measures the move if that ends, and
/// keeps the branch, with its moments, in any case.
static void follow(search *s, branch *play, int32_t action, uint32_t entry) {
    s->known[action] = true;
    play_until(s, play, play->origin);
    s->path.count = 0;
    bool ended = false;
    bool complete = false;
    bool past_apex = false;
    while (!complete && now(s) < entry + MAX_MOVE_SECONDS * s->tick_rate) {
        const actl_body before = player_of(s).body;
        (void)ACTLI_APPEND(&s->scratch, &s->path, before.position);
        const uint32_t tick = now(s);
        step(s, play);
        if (tick < entry) {
            continue;
        }
        // What begins while up or down is held may be the work of that button.
        if (tick > entry &&
            (held_before(play, now(s)) & (ACTL_BUTTON_UP | ACTL_BUTTON_DOWN)) == 0) {
            note_passive_actions(s);
        }
        // An action exits at the start of the first tick on which it does not run, so the move is
        // complete without that tick.
        ended = ended || (tick > entry && has_event(s, ACTL_EVENT_EXIT, action));
        complete = ended && before.on_ground;
        const actl_body after = player_of(s).body;
        if (complete) {
            add_moment(play, tick + 1, " right after it");
        } else if (!past_apex && !after.on_ground && after.position.y < before.position.y) {
            past_apex = true;
            add_moment(play, tick + 1, " at the apex");
        } else if (!ended && after.on_ground && is_starting_a_phase(s, action)) {
            add_moment(play, tick + 1, " during it");
        }
    }
    if (complete) {
        add_move(s, play, action);
    }
    if (play->press_count < MAX_PRESSES) {
        (void)ACTLI_APPEND(&s->scratch, &s->branches, *play);
    }
}

// Trying chords.

/// Writes how a branch is played: its parent's input, and then the chord and when it comes.
static const char *describe_input(const search *s, const branch *parent, uint16_t before,
                                  uint16_t chord, const char *when) {
    char text[512];
    size_t length = (size_t)snprintf(text, sizeof text, "%.300s, ", parent->input);
    const char *separator = "";
    if ((before & DIRECTIONS) != 0 && (chord & DIRECTIONS) == 0) {
        length += (size_t)snprintf(text + length, sizeof text - length, "no direction");
        separator = " + ";
    }
    for (unsigned button = 1; button < 1U << ACTL_BUTTON_COUNT; button <<= 1U) {
        if ((chord & button & ~(unsigned)(before & DIRECTIONS)) != 0) {
            length += (size_t)snprintf(text + length, sizeof text - length, "%s%s", separator,
                                       actl_button_name((actl_button)button));
            separator = " + ";
        }
    }
    (void)snprintf(text + length, sizeof text - length, "%s", when);
    return actli_arena_text(s->results, text);
}

/// The parent, and then a chord that replaces its directions and adds to its other buttons.
static branch add_press(const branch *parent, uint32_t tick, uint16_t chord) {
    branch play = *parent;
    const uint16_t before = held_before(parent, tick);
    const uint16_t buttons = chord & (uint16_t)~DIRECTIONS;
    play.changes[play.change_count++] = (change){tick - 1, before & (uint16_t)~buttons};
    play.changes[play.change_count++] = (change){tick, (before & (uint16_t)~DIRECTIONS) | chord};
    play.pressed = tick;
    play.press_count++;
    play.moment_count = 0;
    return play;
}

/// Plays on until a new action starts, or through the branch's last change. Returns it, or -1.
static int32_t await_action(search *s, branch *play, bool is_charge) {
    int32_t action = -1;
    while (action < 0 && now(s) <= play->pressed) {
        if (is_charge && now(s) == play->pressed) {
            take_snapshot(s, &s->charged);
            s->charged_origin = play->origin;
        }
        play->origin = player_of(s).body.on_ground ? now(s) : play->origin;
        step(s, play);
        action = find_new_action(s, is_charge);
    }
    return action;
}

/// Presses a chord, and follows any new action that it starts. With `charge_ticks`, it lets go
/// after that long, and also takes an AdhocAction that starts on the way or at the release.
static void try_chord(search *s, const branch *parent, moment at, uint16_t chord,
                      uint32_t charge_ticks) {
    branch play = add_press(parent, at.tick, chord);
    if (charge_ticks > 0) {
        play.pressed += charge_ticks;
        const uint16_t kept = held_before(parent, at.tick) & (uint16_t)~chord;
        play.changes[play.change_count++] = (change){play.pressed, (chord & DIRECTIONS) | kept};
    }
    if (charge_ticks > 0 && s->charged.size > 0) {
        restore(s, &s->charged);
        play.origin = s->charged_origin;
    } else {
        restore(s, &s->before_press);
        step(s, &play);
    }
    const int32_t action = await_action(s, &play, charge_ticks > 0);
    if (action < 0) {
        return;
    }
    char held_for[48];
    (void)snprintf(held_for, sizeof held_for, " held for %lu ticks", (unsigned long)charge_ticks);
    play.input = describe_input(s, parent, held_before(parent, at.tick), chord,
                                charge_ticks > 0 ? held_for : at.words);
    follow(s, &play, action, now(s) - 1);
}

static bool is_direction(unsigned button) {
    return (button & DIRECTIONS) != 0;
}

/// Tries the plainest chords first, so that each action is measured as it is usually played.
static void try_chords(search *s, const branch *parent, moment at) {
    const uint16_t ahead = held_before(parent, at.tick) & DIRECTIONS;
    const uint16_t directions[] = {ahead, ahead | ACTL_BUTTON_DOWN, ahead | ACTL_BUTTON_UP, 0,
                                   ACTL_BUTTON_LEFT};
    for (size_t i = 0; i < ACTLI_COUNT(directions); i++) {
        if (directions[i] != ahead) {
            try_chord(s, parent, at, directions[i], 0);
        }
        for (unsigned button = 1; button < 1U << ACTL_BUTTON_COUNT; button <<= 1U) {
            if (!is_direction(button)) {
                try_chord(s, parent, at, (uint16_t)(directions[i] | button), 0);
            }
        }
    }
}

/// Tries each pair of buttons, and each button as a charge.
static void try_pairs_and_charges(search *s, const branch *parent, moment at) {
    const uint16_t ahead = held_before(parent, at.tick) & DIRECTIONS;
    for (unsigned button = 1; button < 1U << ACTL_BUTTON_COUNT; button <<= 1U) {
        if (is_direction(button)) {
            continue;
        }
        for (unsigned other = button << 1U; other < 1U << ACTL_BUTTON_COUNT; other <<= 1U) {
            try_chord(s, parent, at, (uint16_t)(ahead | button | other), 0);
        }
        s->charged.size = 0;
        for (uint32_t i = 0; i <= MAX_CHARGE_SECONDS * CHARGE_STEPS_PER_SECOND; i++) {
            const uint32_t ticks = i * s->tick_rate / CHARGE_STEPS_PER_SECOND;
            try_chord(s, parent, at, (uint16_t)(ahead | button), ticks > 0 ? ticks : 1);
        }
    }
}

/// Adds a branch that holds some buttons until the body has kept one speed on the ground for half a
/// second. Its input is `pace` and then `supplies`.
static void add_run_up(search *s, uint16_t held, const char *pace, const char *supplies) {
    char input[128];
    (void)snprintf(input, sizeof input, "%s%s", pace, supplies);
    branch play = {
        .changes = {{0, held}}, .change_count = 1, .input = actli_arena_text(&s->scratch, input)};
    restore(s, &s->first);
    for (uint32_t steady = 0;
         steady <= s->tick_rate / 2 && now(s) < MAX_RUN_UP_SECONDS * s->tick_rate;) {
        const actl_body before = player_of(s).body;
        step(s, &play);
        note_passive_actions(s);
        const bool same = before.on_ground && player_of(s).body.velocity.x == before.velocity.x;
        steady = same ? steady + 1 : 0;
    }
    add_moment(&play, now(s) + 1, "");
    if (play.input != NULL) {
        (void)ACTLI_APPEND(&s->scratch, &s->branches, play);
    }
}

/// Searches from the stage as it is. `supplies` says what was done to its resources.
static void search_branches(search *s, const char *supplies) {
    take_snapshot(s, &s->first);
    s->branches.count = 0;
    if (s->run_button != 0) {
        char pace[64];
        (void)snprintf(pace, sizeof pace, "run with %s held",
                       actl_button_name((actl_button)s->run_button));
        add_run_up(s, ACTL_BUTTON_RIGHT | s->run_button, pace, supplies);
    }
    add_run_up(s, ACTL_BUTTON_RIGHT, s->run_button != 0 ? "walk" : "run", supplies);
    add_run_up(s, 0, "stand", supplies);
    for (size_t i = 0; i < s->branches.count; i++) {
        const branch parent = s->branches.items[i];
        for (size_t m = 0; m < parent.moment_count; m++) {
            play_until(s, &parent, parent.moments[m].tick - 1);
            take_snapshot(s, &s->before_press);
            // What starts here with no press is not the work of a chord.
            for (int tick = 0; tick < 2; tick++) {
                step(s, &parent);
                note_passive_actions(s);
            }
            try_chords(s, &parent, parent.moments[m]);
            if (parent.press_count == 0) {
                try_pairs_and_charges(s, &parent, parent.moments[m]);
            }
        }
    }
}

static uint16_t find_run_button(search *s) {
    const uint32_t slot = (uint32_t)actli_stage_slot(s->stage, s->player);
    nav_simulator simulator = actli_nav_simulator(s->stage, s->stage->actors[slot].archetype);
    nav_abilities *abilities = actli_arena_allocate(&s->scratch, 1, sizeof *abilities);
    if (abilities == NULL || !actli_nav_measure_abilities(&simulator, &s->scratch, abilities)) {
        s->scratch.failed = true;
        return 0;
    }
    return abilities->run_button;
}

/// Puts each resource that holds more than `shortfall` that far below its maximum. False if this
/// changes none.
static bool fill_resources(const search *s, float shortfall) {
    const actl_actor_info info = player_of(s);
    const actl_moveset_desc *moveset = actl_moveset_describe(info.moveset);
    bool changed = false;
    for (size_t i = 0; i < moveset->resource_count; i++) {
        const int32_t number = actl_find_number(info.moveset, moveset->resources[i].name);
        const float amount = actl_get_max(info.moveset, info.controller, number) - shortfall;
        if (amount > 0 && amount != actl_get_number(info.moveset, info.controller, number)) {
            changed = actl_set_number(info.moveset, info.controller, number, amount) == ACTL_OK;
        }
    }
    return changed;
}

static void list_left_out(search *s) {
    const actl_moveset_desc *moveset = actl_moveset_describe(player_of(s).moveset);
    for (size_t i = 0; i < moveset->action_count && !s->results->failed; i++) {
        const actl_action_desc *action = &moveset->actions[i];
        bool left_out = action->kind == ACTL_ADHOC;
        for (size_t m = 0; m < s->moves.count && left_out; m++) {
            left_out = strcmp(s->moves.items[m].action, action->name) != 0;
        }
        if (left_out) {
            const char *name = actli_arena_text(s->results, action->name);
            (void)ACTLI_APPEND(s->results, &s->left_out, name);
        }
    }
}

static void explore(search *s) {
    take_snapshot(s, &s->given);
    s->run_button = find_run_button(s);
    search_branches(s, "");
    restore(s, &s->given);
    if (fill_resources(s, 0)) {
        search_branches(s, " on full resources");
        restore(s, &s->given);
    }
    // A move that heals needs something to be missing.
    if (fill_resources(s, 1)) {
        search_branches(s, " on nearly full resources");
        restore(s, &s->given);
    }
    list_left_out(s);
}

actl_level *actl_measurement_level_create(const actl_allocator *allocator, actl_error *error) {
    // At a pixel a metre, the floor is at y = 1 and runs for 4 km each way from the spawn.
    static const char map[] =
        "<map orientation='orthogonal' width='1' height='1' tilewidth='1' tileheight='1'>"
        "<objectgroup name='floor'><object type='spawn' x='0' y='0'/>"
        "<object type='solid' x='-4000' y='0' width='8000' height='1'/></objectgroup></map>";
    actl_level_desc desc = {.data = map, .data_size = sizeof map - 1};
    if (allocator != NULL) {
        desc.allocator = *allocator;
    }
    return actl_level_load(&desc, error);
}

actl_measurements *actl_measurements_create(actl_stage *stage, actl_error *error) {
    if (actli_stage_ready(stage, error) != ACTL_OK) {
        return NULL;
    }
    search s = {.stage = stage,
                .player = actl_stage_find(stage, "player"),
                .first_tick = actl_stage_tick(stage),
                .scratch.allocator = stage->arena.allocator,
                .snapshot_capacity = actl_stage_snapshot_capacity(stage)};
    if (s.player == 0) {
        (void)actli_fail(error, ACTL_ERROR_NOT_FOUND, "the stage has no player to measure");
        return NULL;
    }
    s.tick_rate = (uint32_t)actl_moveset_describe(player_of(&s).moveset)->tick_rate;
    actli_arena arena = s.scratch;
    owned_measurements *result = actli_arena_allocate(&arena, 1, sizeof *result);
    s.results = &arena;
    s.given.bytes = actli_arena_allocate(&s.scratch, s.snapshot_capacity, 1);
    s.charged.bytes = actli_arena_allocate(&s.scratch, s.snapshot_capacity, 1);
    s.first.bytes = actli_arena_allocate(&s.scratch, s.snapshot_capacity, 1);
    s.before_press.bytes = actli_arena_allocate(&s.scratch, s.snapshot_capacity, 1);
    if (result != NULL && !s.scratch.failed) {
        explore(&s);
    }
    const bool failed = s.scratch.failed || arena.failed;
    actli_arena_release(&s.scratch);
    if (result == NULL || failed) {
        actli_arena_release(&arena);
        (void)actli_fail_memory(error);
        return NULL;
    }
    *result = (owned_measurements){
        {s.moves.items, s.moves.count, s.left_out.items, s.left_out.count}, arena};
    return &result->measurements;
}

void actl_measurements_destroy(actl_measurements *measurements) {
    if (measurements != NULL) {
        actli_arena_release(&((owned_measurements *)measurements)->arena);
    }
}
