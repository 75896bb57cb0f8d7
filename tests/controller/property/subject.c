#include "subject.h"

#include <string.h>

enum { ID, POWER };

void subject_see_state(subject *tested, const actl_state *state) {
    const unsigned char *bytes = (const unsigned char *)state;
    if (tested->saw_state) {
        tested->state_changed |= memcmp(tested->first_state, bytes, sizeof *state) != 0;
    }
    memcpy(tested->first_state, bytes, sizeof *state);
    tested->saw_state = true;
}

static const action_model *begin_call(const actl_state *state, const actl_context *context) {
    subject *tested = context->user;
    subject_see_state(tested, state);
    return &tested->rules->actions[(int)context->params[ID]];
}

static const char *name_of(const actl_context *context) {
    return action_names[(int)context->params[ID]];
}

static void ask(actl_context *context, int signal) {
    subject *tested = context->user;
    tested->requests_made += signal >= 0 && actl_signal(context, signal_names[signal], 0);
}

static void enter(const actl_state *state, actl_output *out, actl_context *context) {
    const action_model *action = begin_call(state, context);
    journal_add(&((subject *)context->user)->calls, "enter %s\n", name_of(context));
    ask(context, action->enter_request);
    if (action->forgets_ground) {
        actl_forget(context, 0);
    }
    out->facing = (int8_t)-state->facing;
}

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    const action_model *action = begin_call(state, context);
    journal_add(&((subject *)context->user)->calls,
                "update %s frame %d phase %d power %d memory %d\n", name_of(context),
                context->frame, context->phase, (int)context->params[POWER],
                context->locals[0].i++);
    if (context->frame == action->finish_at) {
        actl_finish(context);
    }
    if (context->frame == 1) {
        actl_emit(context, "second_frame", context->params[ID], out->velocity);
    }
    out->velocity.x += context->params[ID];
}

static void leave(const actl_state *state, actl_output *out, actl_context *context) {
    (void)out;
    const action_model *action = begin_call(state, context);
    journal_add(&((subject *)context->user)->calls, "exit %s frame %d %s\n", name_of(context),
                context->frame, actl_reason_name(context->reason));
    ask(context, action->exit_request);
}

static bool asked(const actl_state *state, const actl_context *context) {
    subject *tested = context->user;
    subject_see_state(tested, state);
    return tested->tick->facts[PREDICATE];
}

actl_moveset *subject_moveset(const model *rules) {
    static const actl_param params[] = {{"id", 0}, {"power", 1}};
    static const actl_behaviour_desc probe = {.name = "probe",
                                              .enter = enter,
                                              .update = update,
                                              .exit = leave,
                                              .params = params,
                                              .param_count = 2,
                                              .facts = "on_ground",
                                              .locals = "updates:int"};
    return model_build(rules, &probe, asked);
}

void subject_start(subject *tested, const model *rules, const actl_moveset *moveset) {
    *tested = (subject){.rules = rules, .moveset = moveset};
    actl_controller_init(moveset, tested->memory);
}

void subject_prepare(subject *tested, const tick_model *tick) {
    static const char *const facts[PLAIN_FACTS] = {"f0", "f1", "f2"};
    const actl_moveset *moveset = tested->moveset;
    actl_controller *controller = controller_of(tested);
    tested->tick = tick;
    tested->calls.length = 0;
    tested->calls.text[0] = '\0';
    tested->events = (actl_events){.items = tested->items, .capacity = MAX_EVENTS};
    tested->body = (actl_body){.on_ground = tick->facts[ON_GROUND], .velocity.y = tick->rising};
    static const actl_intent still = {0};
    tested->input = (actl_input){.intent = &still, .body = &tested->body, .user = tested};
    if (tick->stop) {
        actl_stop(moveset, controller, ACTL_REASON_RESPAWN, &tested->input, &tested->events);
    }
    if (tick->toggle > 0) {
        tested->disabled[tick->toggle] = !tested->disabled[tick->toggle];
        actl_enable(moveset, controller, actl_find_action(moveset, action_names[tick->toggle]),
                    !tested->disabled[tick->toggle]);
    }
    if (tick->cancel >= 0) {
        actl_cancel(moveset, controller, actl_find_action(moveset, action_names[tick->cancel]));
    }
    for (int i = 0; i < SIGNALS; i++) {
        const int32_t signal = actl_find_signal(moveset, signal_names[i]);
        for (int count = 0; count < tick->requests[i]; count++) {
            tested->requests_made += actl_request(moveset, controller, signal, 0) == ACTL_OK;
        }
    }
    for (int i = 0; i < PLAIN_FACTS; i++) {
        actl_set_fact(moveset, controller, actl_find_fact(moveset, facts[i]), tick->facts[i]);
    }
    if (!tested->rules->asks_c) {
        actl_set_fact(moveset, controller, actl_find_fact(moveset, "asked"),
                      tick->facts[PREDICATE]);
    }
    actl_freeze(moveset, controller, tick->freeze);
    tested->saw_state = false;
}
