// A game with one behaviour, step, atom and system of its own, as a library for --game.
#include <actionctl/actionctl.h>
#include <actionctl/game.h>
#include <actionctl/stage_brains.h>
#include <actionctl/stage_script.h>
#include <actionctl/system.h>

typedef struct settings {
    float rocket_speed;
} settings;

static settings tuning = {.rocket_speed = 3};

static void rocket(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    out->velocity.y = ((const settings *)context->user)->rocket_speed;
}

static actl_step_status ring(const actl_call *call) {
    (void)actl_stage_emit(actl_call_stage(call), &(actl_event){.name = "bell"});
    return ACTL_STEP_DONE;
}

static bool always(const actl_brain_call *call) {
    return call != NULL;
}

typedef struct timer {
    int32_t ticks;
} timer;

static void count(const actl_system_context *context) {
    timer *own = context->state;
    if (++own->ticks == 5) {
        (void)actl_stage_emit(
            context->stage,
            &(actl_event){.name = "alarm", .actor = actl_stage_find(context->stage, "player")});
    }
}

static const actl_behaviour_desc behaviour = {.name = "rocket", .update = rocket};
static const actl_step_desc step = {.name = "ring", .parameters = "", .update = ring};
static const actl_brain_binding atom = {.name = "game_says_so", .atom = always};
static const actl_field field = ACTL_FIELD(timer, ticks, ACTL_FIELD_INT32);

static const actl_moveset_text_desc language = {.behaviours = &behaviour, .behaviour_count = 1};
static const actl_stage_script_desc scripting = {.steps = &step, .step_count = 1};
static const actl_stage_brain_desc brains = {.bindings = &atom, .binding_count = 1};
static const actl_system_desc alarm = {
    .name = "alarm",
    .state = {.size = sizeof(timer), .fields = &field, .field_count = 1},
    .end_tick = count};

static void describe(actl_stage_desc *desc) {
    desc->language = &language;
    desc->scripting = &scripting;
    desc->brains = &brains;
    desc->systems = &alarm;
    desc->system_count = 1;
    desc->user = &tuning;
    desc->moveset_beside_map = "flier.actl";
}

ACTL_GAME(describe);
