// The `hero` moveset. No action names another: they meet only through facts, tags and priorities.
// Priorities are even, so a game can put an action of its own between any two.
#include "stock.h"

#define PHASES(list) .phases = (list), .phase_count = ACTL_COUNT(list)

/// The priorities of phases: what it takes to interrupt them.
enum {
    AIRBORNE = 36,   ///< A jump under way: above plain flight, below anything to hold on to.
    RECOVERING = 50, ///< Above moving about, below every request.
    RUSHING = 62,    ///< Above attacks and a jump in the air, below a jump off something.
    COMMITTED = 72,  ///< Only a dash or a hit breaks in.
};

/// The parameters of no behaviour. docs/parameters.md is made from the comments beside each
/// parameter, here and in the behaviours.
static const actl_param params[] = {
    // Read by the mover.
    {"width", 0.6F},              // m: The body's width.
    {"height", 1},                // m: The body's height when standing.
    {"max_slope", 50},            // degrees: The steepest ground, inclusive.
    {"step_height", 0.25F},       // m: The highest step that it walks over.
    {"corner_correction", 0.25F}, // m: How far it slips round a corner.
    {"probe_reach", 0.15F},       // m: The range of `near_wall` and `at_ledge`.
    // Read by conditions.
    {"coyote_ticks", 6},        // ticks: How long after leaving ground it may jump.
    {"wall_coyote_ticks", 8},   // ticks: The same for a wall.
    {"skid_speed", 5},          // m/s: Turning round above this skids.
    {"hard_landing_speed", 26}, // m/s: A fall this fast lands hard.
    {"swim_depth", 0.6F},       // m: It swims in deeper water.
    {"leap_depth", 1},          // m: It can jump out of shallower water.
    // Read by durations.
    {"buffer_ticks", 6},         // ticks: How long an early press is kept.
    {"dash_cooldown_ticks", 12}, // ticks: From a dash's end to the next.
    {"hard_landing_ticks", 10},  // ticks: The recovery from a hard landing.
    {"shot_ticks", 12},          // ticks: From one shot to the next.
    {"hurt_ticks", 18},          // ticks: How long `hurt` holds after a hit.
    // Read by resources.
    {"air_jumps", 1},     // count: Jumps in the air between rests.
    {"dashes", 1},        // count: Dashes between rests.
    {"max_stamina", 110}, // count: Full `stamina`.
    {"max_health", 5},    // count: Full `health`.
    // Read by combat.
    {"invulnerable_ticks", 60}, // ticks: Safety after a hit, not counting hit-stop.
    {"hit_stop_ticks", 5},      // ticks: The least hit-stop when it is hit.
    {"stomp_speed", 13},        // m/s: The bounce off a stomp.
};

static const actl_fact_desc facts[] = {
    {.name = "can_double_jump", .initial = true},
    {.name = "can_dash", .initial = true},
    {.name = "can_wall_jump", .initial = true},
    {.name = "can_climb", .initial = true},
    {.name = "can_grab_ledge", .initial = true},
    {.name = "can_ground_pound", .initial = true},
    {.name = "can_attack", .initial = true},
    {.name = "can_shoot", .initial = true},
    // Declared here, so that conditions still compile when a game leaves out the action with a tag.
    {.name = "swimming", .tag = true},
    {.name = "clinging", .tag = true},
    {.name = "hanging", .tag = true},
    {.name = "climbing", .tag = true},
    {.name = "dashing", .tag = true},
    {.name = "dash_starting", .tag = true},
    {.name = "plunging", .tag = true},
    {.name = "pounding", .tag = true},
    {.name = "combo_1", .tag = true},
    {.name = "combo_2", .tag = true},
    // What an action offers. Any that takes one of these tags joins in, with no other change.
    {.name = "foothold", .tag = true},   // It can jump from there, or let go with down and jump.
    {.name = "resting", .tag = true},    // Its jumps, dashes and stamina refill.
    {.name = "hands_full", .tag = true}, // It cannot attack, shoot or jump in the air.
    {.name = "dead"},                    // Set by the game, for a death that health has no part in.
    {.name = "input_locked"},            // Set by the controller, from the intent.
    // A stage sets these two, so that its timer is the only one.
    {.name = "on_stage"},
    {.name = "stage_invulnerable"},
    {.name = "alive", .means = "health > 0 && !dead"},
    {.name = "plummeting", .means = "fall_speed >= hard_landing_speed"},
    {.name = "leaving_wall", .means = "has_target && !toward_wall"},
    {.name = "wall_on_left", .means = "!on_ground && on_wall && facing_wall && facing < 0"},
    {.name = "wall_on_right", .means = "!on_ground && on_wall && facing_wall && facing > 0"},
    // A thumb turns away from the wall a moment before the other one presses jump.
    {.name = "just_off_wall",
     .means = "within(wall_on_left, wall_coyote_ticks) && move_x > 0"
              " || within(wall_on_right, wall_coyote_ticks) && move_x < 0"},
    // Buttons take a ladder in passing; a target does so only once it is straight above or below.
    {.name = "wants_up", .means = "move_y > 0 && (held(up) || !has_target)"},
    {.name = "wants_down", .means = "move_y < 0 && (held(down) || !has_target)"},
    // The tags `climbing`, `hanging` and `swimming` bring the offers of their stock actions along.
    {.name = "has_foothold", .means = "foothold || climbing"},
    {.name = "can_take_off",
     .means = "has_foothold || hanging && !leaving_wall || swimming && water_depth < leap_depth"},
    {.name = "rested",
     .means = "(on_ground || resting || swimming || climbing || hanging) && !dash_starting"
              " || launched && vy > 0 || plunging && struck"},
};

static const actl_resource_desc resources[] = {
    {.name = "health", .max_param = "max_health"},
    {.name = "jumps_left", .max_param = "air_jumps", .refill = "rested"},
    {.name = "dashes_left", .max_param = "dashes", .refill = "rested"},
    {.name = "stamina", .max_param = "max_stamina", .refill = "rested"},
};

static const actl_modifier_desc modifiers[] = {
    {.when = "on_ground && material(ice)", .param = "run_accel", .scale = 0.2F},
    {.when = "on_ground && material(ice)", .param = "run_brake", .scale = 0.1F},
};

static const actl_phase_desc jump_phases[] = {
    {.name = "launch", .ticks = 1},
    {.name = "hold", .priority = AIRBORNE},
};

static const actl_phase_desc dash_phases[] = {
    {.name = "burst", .ticks = 3, .priority = RUSHING, .tags = "dash_starting"},
    {.name = "rush", .priority = RUSHING},
};

static const actl_phase_desc attack_phases[] = {
    {.name = "windup", .ticks = 3, .priority = COMMITTED},
    {.name = "strike",
     .ticks = 4,
     .priority = COMMITTED,
     .hitbox = {{0.75F, 0.55F}, {1.1F, 0.9F}, {2.5F, 0}, .damage = 1, .stop_ticks = 3}},
    {.name = "recover", .ticks = 11, .priority = RECOVERING, .tags = "combo_1"},
};

static const actl_phase_desc attack_2_phases[] = {
    {.name = "windup", .ticks = 3, .priority = COMMITTED},
    {.name = "strike",
     .ticks = 4,
     .priority = COMMITTED,
     .hitbox = {{0.85F, 0.55F}, {1.3F, 0.9F}, {2.5F, 0}, .damage = 1, .stop_ticks = 3}},
    {.name = "recover", .ticks = 11, .priority = RECOVERING, .tags = "combo_2"},
};

static const actl_phase_desc attack_3_phases[] = {
    {.name = "windup", .ticks = 6, .priority = COMMITTED},
    {.name = "strike",
     .ticks = 5,
     .priority = COMMITTED,
     .hitbox = {{1, 0.65F}, {1.6F, 1.3F}, {9, 7}, .damage = 2, .stop_ticks = 6}},
    {.name = "follow_through", .ticks = 5, .priority = COMMITTED},
    {.name = "recover", .ticks = 10, .priority = RECOVERING},
};

static const actl_phase_desc air_attack_phases[] = {
    {.name = "windup", .ticks = 2, .priority = COMMITTED},
    {.name = "strike",
     .ticks = 5,
     .priority = COMMITTED,
     .hitbox = {{0.7F, 0.5F}, {1.3F, 1.3F}, {6, 4}, .damage = 1, .stop_ticks = 3}},
    {.name = "recover", .ticks = 8, .priority = RECOVERING},
};

static const actl_phase_desc down_attack_phases[] = {
    {.name = "windup", .ticks = 1, .priority = COMMITTED},
    {.name = "strike",
     .ticks = 12,
     .priority = COMMITTED,
     .hitbox = {{0, -0.3F}, {0.9F, 1}, .damage = 1, .stop_ticks = 3}},
    {.name = "recover", .ticks = 5, .priority = RECOVERING},
};

static const actl_phase_desc ground_pound_phases[] = {
    {.name = "windup", .ticks = 8},
    {.name = "dive",
     .tags = "pounding",
     .hitbox = {{0, -0.1F}, {0.8F, 0.8F}, .damage = 2, .stop_ticks = 2}},
};

static const actl_phase_desc pound_landing_phases[] = {
    {.name = "shock",
     .ticks = 3,
     .priority = COMMITTED,
     .hitbox = {{0, 0.25F}, {3, 0.5F}, {0, 10}, .damage = 1, .stop_ticks = 2}},
    {.name = "recover", .ticks = 9},
};

/// What all jumps have in common. A jump lasts while it is held or forced, and no longer than its
/// flight.
#define JUMP                                                                                       \
    .kind = ACTL_ADHOC, .on = "jump", .buffer_param = "buffer_ticks",                              \
    .keep_while = "!on_ground && !launched", PHASES(jump_phases)

#define ATTACK .kind = ACTL_ADHOC, .on = "attack", .buffer = 10

// clang-format off
static const actl_action_desc actions[] = {
    {.name = "idle", .priority = 10, .behaviour = "move"},
    {.name = "run", .priority = 12, .behaviour = "move", .when = "on_ground && has_target"},
    {.name = "skid", .priority = 14, .behaviour = "skid",
     .when = "on_ground && reversing && speed > skid_speed",
     .keep_while = "on_ground && reversing"},
    {.name = "crouch", .priority = 16, .behaviour = "crouch",
     .when = "on_ground && (held(down) || cramped)"},
    {.name = "crawl", .priority = 18, .behaviour = "crouch",
     .when = "on_ground && (held(down) || cramped) && has_target"},
    {.name = "hard_landing", .priority = 20, .behaviour = "land",
     .when = "on_ground && within(plummeting, 1)", .keep_while = "on_ground",
     .ticks_param = "hard_landing_ticks"},
    {.name = "pound_landing", .priority = 22, .behaviour = "land",
     .when = "on_ground && within(pounding, 1)", .keep_while = "on_ground",
     PHASES(pound_landing_phases)},

    {.name = "rise", .priority = 30, .behaviour = "move", .when = "!on_ground && vy > 0"},
    {.name = "fall", .priority = 32, .behaviour = "move", .when = "!on_ground && vy <= 0"},
    {.name = "fast_fall", .priority = 34, .behaviour = "fast_fall",
     .when = "!on_ground && vy <= 0 && held(down)"},
    {.name = "wall_slide", .priority = 38, .behaviour = "wall_slide",
     .when = "!on_ground && vy <= 0 && on_wall && toward_wall && !held(down)"},
    {.name = "swim", .priority = 40, .behaviour = "swim", .tags = "swimming resting hands_full",
     .when = "in_water && water_depth > swim_depth && !jumping",
     .keep_while = "in_water && (water_depth > swim_depth || !on_ground) && !launched"},
    {.name = "wall_climb", .priority = 42, .behaviour = "wall_climb",
     .tags = "clinging hands_full",
     .when = "can_climb && held(grab) && on_wall && facing_wall && vy <= 0 && stamina > 0"
             " && !cramped",
     .keep_while = "can_climb && (held(grab) || input_locked && !has_target && !on_ground)"
                   " && on_wall && stamina > 0 && !launched"},
    {.name = "ladder", .priority = 44, .behaviour = "ladder",
     .tags = "climbing foothold resting hands_full",
     .when = "on_ladder && wants_up && !launched || above_ladder && wants_down"
             " && (on_oneway || on_ground && held(down) && !held(left) && !held(right))",
     .keep_while = "!launched && (on_ladder && (!on_ground || move_y > 0)"
                   " || within(on_ladder, 1) && !on_ground && vy > 0 && !has_target"
                   " || above_ladder && (!on_ground || move_y < 0"
                   " && (on_oneway || held(down) && !held(left) && !held(right))))",
     .cooldown = 12},
    {.name = "ledge_hang", .priority = 46, .behaviour = "ledge_hang",
     .tags = "hanging resting hands_full",
     .when = "can_grab_ledge && at_ledge && !on_ground && !held(down) && !cramped"
             " && (toward_ledge && !has_foothold && (vy <= 0 || swimming && water_depth < leap_depth)"
             " || clinging && facing_ledge)",
     .keep_while = "at_ledge && !on_ground && !held(down) && !launched"
                   " && (toward_ledge || !has_target || held(grab))",
     .cooldown = 10},
    {.name = "ledge_climb", .priority = 48, .behaviour = "ledge_climb", .tags = "hands_full",
     .when = "hanging && at_ledge"
             " && (move_y > 0 || toward_ledge && (pressed(left) || pressed(right)))",
     .keep_while = "!launched", .ticks = 60},

    {.name = "attack", .priority = 52, .behaviour = "swing", ATTACK, PHASES(attack_phases),
     .when = "can_attack && on_ground && !hands_full"},
    {.name = "attack_2", .priority = 54, .behaviour = "swing", ATTACK, PHASES(attack_2_phases),
     .when = "can_attack && on_ground && combo_1"},
    {.name = "attack_3", .priority = 56, .behaviour = "swing", ATTACK, PHASES(attack_3_phases),
     .when = "can_attack && on_ground && combo_2"},
    {.name = "air_attack", .priority = 58, .behaviour = "swing", ATTACK, PHASES(air_attack_phases),
     .when = "can_attack && !on_ground && !hands_full"},
    {.name = "down_attack", .priority = 60, .behaviour = "down_attack", ATTACK,
     PHASES(down_attack_phases), .tags = "plunging",
     .when = "can_attack && !on_ground && !hands_full && held(down)",
     .keep_while = "!on_ground || struck"},

    {.name = "double_jump", .priority = 62, .behaviour = "double_jump", JUMP, .cost = "jumps_left",
     .when = "can_double_jump && !on_ground && !hands_full"},
    {.name = "wall_jump", .priority = 64, .behaviour = "wall_jump", JUMP,
     .when = "can_wall_jump && !on_ground && (on_wall || near_wall || just_off_wall) && !swimming"},
    {.name = "climb_jump", .priority = 66, .behaviour = "hero_jump", JUMP,
     .when = "clinging && !leaving_wall", .cost = "stamina", .entry_cost = 27.5F},
    {.name = "jump", .priority = 68, .behaviour = "hero_jump", JUMP,
     .when = "!cramped && (within(on_ground, coyote_ticks) || can_take_off)"},
    {.name = "drop", .priority = 70, .behaviour = "hero_drop", .kind = ACTL_ADHOC, .on = "jump",
     .when = "(on_oneway || has_foothold) && held(down)", .ticks = 1,
     .buffer_param = "buffer_ticks"},
    {.name = "ground_pound", .priority = 72, .behaviour = "ground_pound", .kind = ACTL_ADHOC,
     .on = "grab", PHASES(ground_pound_phases), .buffer = 4,
     .when = "can_ground_pound && !on_ground && held(down) && !in_water && !hands_full && !on_wall",
     .keep_while = "!on_ground && !in_water && !launched"},
    {.name = "dash", .priority = 74, .behaviour = "dash", .kind = ACTL_ADHOC, .tags = "dashing",
     PHASES(dash_phases), .when = "can_dash && !dashing", .keep_while = "!launched",
     .cost = "dashes_left", .buffer_param = "buffer_ticks",
     .cooldown_param = "dash_cooldown_ticks"},
    {.name = "dash_jump", .priority = 76, .behaviour = "dash_jump", JUMP,
     .when = "dashing && within(on_ground, coyote_ticks) && !held(up)"},

    {.name = "hurt", .priority = 80, .behaviour = "hero_hurt", .when = "hurt", .restart = "hit"},
    {.name = "dead", .priority = 90, .behaviour = "dead", .when = "!alive"},

    {.name = "shoot", .layer = "arms", .priority = 10, .behaviour = "shoot", .kind = ACTL_ADHOC,
     .when = "can_shoot && alive && !hurt && !hands_full", .keep_while = "alive && !hurt",
     .ticks_param = "shot_ticks", .buffer_param = "buffer_ticks"},
    {.name = "invulnerable", .layer = "status", .priority = 10, .behaviour = "invulnerable",
     .when = "stage_invulnerable || !on_stage && within(hit, invulnerable_ticks)"},
};
// clang-format on

static const char *const rules[] = {
    "!alive && !active(dead)",
    "hurt && alive && !active(hurt)",
    "active(shoot) && (hurt || !alive)",
    "(active(run) || active(skid) || active(crawl)) && !on_ground",
    "active(wall_slide) && (on_ground || !on_wall)",
    "active(wall_climb) && stamina <= 0",
    "active(ledge_hang) && !at_ledge",
    "active(ground_pound) && on_ground",
};

const actl_moveset_desc actli_hero_moveset = {
    .name = "hero",
    .actions = actions,
    .action_count = ACTL_COUNT(actions),
    .params = params,
    .param_count = ACTL_COUNT(params),
    .facts = facts,
    .fact_count = ACTL_COUNT(facts),
    .resources = resources,
    .resource_count = ACTL_COUNT(resources),
    .modifiers = modifiers,
    .modifier_count = ACTL_COUNT(modifiers),
    .rules = rules,
    .rule_count = ACTL_COUNT(rules),
};
