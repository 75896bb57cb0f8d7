// A dialogue is a step like any other: it runs one of its states, which runs the chosen option.
#include "scenario/engine.h"

/// NEXT_STATE is an argument's index. Both take effect once the scenario that set them is over.
enum { NEXT_STATE, ENDS, DIALOGUE_LOCALS };

static bool is_option(const actli_cell *node) {
    return node->head.type == ACTLI_TYPE_OPTION || node->head.type == ACTLI_TYPE_HIDDEN_OPTION;
}

actli_cell *actli_option(const actli_cell *state, uint32_t index) {
    ACTLI_EACH_ARGUMENT(argument, state) {
        if (is_option(argument) && index-- == 0) {
            return argument;
        }
    }
    return NULL;
}

static actl_step_status dialogue(const actl_call *call) {
    actli_frame *frame = actli_frame_of(call);
    actli_cell *state =
        actli_current(frame->node) ? actli_current(frame->node) : actli_argument(frame->node, 1);
    for (;;) {
        actli_set_current(frame->node, state);
        const actl_step_status status = actli_run_step(frame, state);
        actli_cell *next = actli_argument(frame->node, actli_to_count(call->locals[NEXT_STATE]));
        if (status != ACTL_STEP_DONE || call->locals[ENDS] != 0 || !next || !actli_is_step(next)) {
            return status;
        }
        actli_rewind(state);
        state = next;
        call->locals[NEXT_STATE] = 0;
        if (!actli_may_repeat(frame)) {
            actli_set_current(frame->node, state);
            return ACTL_STEP_RUNNING;
        }
    }
}

static uint32_t offered_options(actli_frame *state) {
    const char *dialogue_name = actli_node_text(actli_first_argument(state->parent->node));
    uint32_t offered = 0;
    uint32_t bit = 1;
    ACTLI_EACH_ARGUMENT(option, state->node) {
        if (!is_option(option)) {
            continue;
        }
        const float shown =
            actli_get_variable(state->call.runner, ACTLI_BLOCK_OPTION, dialogue_name,
                               actli_node_text(actli_first_argument(option)));
        actli_cell *condition = actli_argument(option, 3);
        if ((shown != 0 ? shown > 0 : option->head.type == ACTLI_TYPE_OPTION) &&
            (!condition || actli_query_value(state, condition) != 0)) {
            offered |= bit;
        }
        bit <<= 1U;
    }
    return offered;
}

static actl_step_status state(const actl_call *call) {
    actli_frame *frame = actli_frame_of(call);
    double *locals = call->locals;
    actli_cell *opening = actli_argument(frame->node, 1);
    actli_cell *chosen = actli_option(frame->node, actli_to_count(locals[ACTLI_STATE_CHOSEN]) - 1);
    actli_cell *step = chosen ? chosen : opening;
    const bool has_step = chosen || (opening && !is_option(opening));
    const actl_step_status status = has_step ? actli_run_step(frame, step) : ACTL_STEP_DONE;
    if (status == ACTL_STEP_RUNNING || status == ACTL_STEP_FAILED) {
        return status;
    }
    if (chosen) {
        actli_rewind(chosen);
        locals[ACTLI_STATE_CHOSEN] = 0;
    }
    const double *outer = frame->parent->call.locals;
    const uint32_t offered =
        outer[ENDS] == 0 && outer[NEXT_STATE] == 0 ? offered_options(frame) : 0;
    if (!offered) {
        return ACTL_STEP_DONE;
    }
    // A menu that has changed is a new one, so that a choice made from the old is refused.
    if (locals[ACTLI_STATE_MENU] == 0 || offered != locals[ACTLI_STATE_OFFERED]) {
        locals[ACTLI_STATE_MENU] = actli_next_id(call->runner);
        locals[ACTLI_STATE_OFFERED] = offered;
    }
    if (call->skipping) {
        frame->scene->skipping = false;
    }
    return ACTL_STEP_RUNNING;
}

static actl_step_status option(const actl_call *call) {
    return actli_run_step(actli_frame_of(call), actli_argument(actli_frame_of(call)->node, 2));
}

static actl_step_status to_state(const actl_call *call) {
    const actli_frame *around = actli_enclosing(call, ACTLI_TYPE_DIALOGUE);
    const char *name = actl_call_text(call, 0);
    if (around) {
        uint32_t index = 0;
        ACTLI_EACH_ARGUMENT(argument, around->node) {
            if (index && !strcmp(actli_node_text(actli_first_argument(argument)), name)) {
                around->call.locals[NEXT_STATE] = index;
                return ACTL_STEP_DONE;
            }
            index++;
        }
    }
    return actl_call_warn(call, name, "to_state is not in a dialogue that has this state");
}

static actl_step_status end_dialogue(const actl_call *call) {
    const actli_frame *around = actli_enclosing(call, ACTLI_TYPE_DIALOGUE);
    if (!around) {
        return actl_call_warn(call, NULL, "end_dialogue is not in a dialogue");
    }
    around->call.locals[ENDS] = 1;
    return ACTL_STEP_DONE;
}

static actl_step_status mark_option(const actl_call *call, float shown) {
    const actli_frame *around = actli_enclosing(call, ACTLI_TYPE_DIALOGUE);
    const char *owner = actl_call_text(call, 0);
    const char *id = actl_call_text(call, 1);
    if (!id) {
        if (!around) {
            return actl_call_warn(call, owner,
                                  "outside a dialogue, name the dialogue and the option");
        }
        id = owner;
        owner = actl_call_text(&around->call, 0);
    }
    return actli_done_unless_full(
        call, actli_set_variable(call->runner, ACTLI_BLOCK_OPTION, owner, id, shown));
}

static actl_step_status show_option(const actl_call *call) {
    return mark_option(call, 1);
}

static actl_step_status hide_option(const actl_call *call) {
    return mark_option(call, -1);
}

const actl_step_desc actli_dialogue_steps[] = {
    {.name = "dialogue", .parameters = "taa*", .local_count = DIALOGUE_LOCALS, .update = dialogue},
    {.name = "state", .parameters = "ts?o*", .local_count = ACTLI_STATE_LOCALS, .update = state},
    {.name = "option", .parameters = "ttsn?", .update = option},
    {.name = "hidden_option", .parameters = "ttsn?", .update = option},
    {.name = "to_state", .parameters = "t", .update = to_state},
    {.name = "end_dialogue", .parameters = "", .update = end_dialogue},
    {.name = "show_option", .parameters = "tt?", .update = show_option},
    {.name = "hide_option", .parameters = "tt?", .update = hide_option},
    {0},
};
