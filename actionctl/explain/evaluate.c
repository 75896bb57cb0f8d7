// Evaluates a parsed condition on a controller, for a tool that watches a character or tests it.
#include "controller/facts.h"
#include "controller/machine.h"

#include <actionctl/inspect.h>
#include <string.h>

typedef struct evaluation {
    const actl_moveset *moveset;
    const actl_controller *controller; ///< A copy, with the body and the facts after the move.
    actl_error *error;
    actl_result result;
} evaluation;

/// Keeps the first error, and gives the value 0.
ACTLI_PRINTF(4, 5)
static float fail(evaluation *job, const actl_condition *node, actl_result code, const char *format,
                  ...) {
    if (job->result == ACTL_OK) {
        va_list arguments;
        va_start(arguments, format);
        job->result =
            actli_vfail_at(job->error, code, NULL, 1, (int32_t)node->offset + 1, format, arguments);
        va_end(arguments);
    }
    return 0;
}

/// What a node must be.
typedef enum wanted { WANT_NUMBER = 1, WANT_TRUTH = 2, WANT_EITHER = 3 } wanted;

static float evaluate(evaluation *job, const actl_condition *node, wanted kind);

static float value_of_name(evaluation *job, const actl_condition *node, wanted kind) {
    const actl_moveset *moveset = job->moveset;
    const actl_controller *controller = job->controller;
    const char *name = node->name;
    const int32_t fact = actl_find_fact(moveset, name);
    const int32_t number = actl_find_number(moveset, name);
    const int32_t param = actl_find_param(moveset, name);
    const int32_t built_in = ACTLI_FIND(actli_built_in_numbers, ACTLI_CONSTANT, name);
    const bool is_number = number >= 0 || param >= 0 || built_in >= 0;
    if (is_number && kind != WANT_TRUTH) {
        if (built_in >= 0 && (built_in < ACTLI_HIT_SIDE || (number < 0 && param < 0))) {
            return actli_built_in_value(&controller->state, (actli_operand_kind)built_in);
        }
        return number >= 0 ? actl_get_number(moveset, controller, number)
                           : actl_get_param(moveset, controller, param, 0);
    }
    if (fact >= 0 && kind != WANT_NUMBER) {
        return actli_fact_holds(moveset, controller, fact);
    }
    if (fact >= 0) {
        return fail(job, node, ACTL_ERROR_FORMAT, "'%s' is a fact, not a number: test it by itself",
                    name);
    }
    if (is_number) {
        return fail(job, node, ACTL_ERROR_FORMAT, "'%s' is a number: compare it, as in %s > 0",
                    name, name);
    }
    if (actl_find_action(moveset, name) >= 0) {
        return fail(job, node, ACTL_ERROR_FORMAT, "'%s' is an action: write active(%s)", name,
                    name);
    }
    actli_suggestion nearest = ACTLI_NEAREST(moveset->facts.items, moveset->facts.count, name);
    ACTLI_SUGGEST(&nearest, actli_built_in_numbers, ACTLI_CONSTANT);
    ACTLI_SUGGEST(&nearest, moveset->numbers.items, moveset->numbers.count);
    ACTLI_SUGGEST(&nearest, moveset->desc.params, moveset->desc.param_count);
    return fail(job, node, ACTL_ERROR_NOT_FOUND, "unknown name '%s'%s", name,
                actli_suggestion_text(&nearest));
}

static float is_active(evaluation *job, const actl_condition *name) {
    const actl_moveset *moveset = job->moveset;
    const int32_t id = actl_find_action(moveset, name->name);
    if (id >= 0) {
        return (float)(job->controller->runs[moveset->actions[id].layer].action == id);
    }
    actli_suggestion nearest =
        ACTLI_NEAREST(moveset->desc.actions, moveset->desc.action_count, name->name);
    return fail(job, name, ACTL_ERROR_NOT_FOUND, "unknown action '%s'%s", name->name,
                actli_suggestion_text(&nearest));
}

/// The functions that are not arithmetic. Each takes one argument.
enum { HELD, PRESSED, RELEASED, LET_GO, HELD_TICKS, STEER, MATERIAL, ACTIVE };
static const char *const functions[] = {"held",       "pressed", "released", "let_go",
                                        "held_ticks", "steer",   "material", "active"};

static float value_of_button(evaluation *job, const actl_condition *name, int32_t function) {
    const actl_moveset *moveset = job->moveset;
    const actl_state *state = &job->controller->state;
    const uint16_t masks[] = {state->held, state->pressed, state->released, state->let_go};
    const uint32_t button = actl_button_find(name->name);
    if (!button) {
        return fail(job, name, ACTL_ERROR_NOT_FOUND, "unknown button '%s'", name->name);
    }
    if (function != HELD_TICKS) {
        return (float)((masks[function] & button) != 0);
    }
    const int32_t timer = ACTLI_FIND(moveset->timers.items, moveset->timers.count, name->name);
    if (timer < 0) {
        return fail(job, name, ACTL_ERROR_NOT_FOUND,
                    "held_ticks(%s) is counted only for a moveset that uses it", name->name);
    }
    return actli_timers(moveset, job->controller)[timer].shown;
}

static float value_of_arithmetic(evaluation *job, const actl_condition *call, int32_t function) {
    float arguments[3] = {0};
    int32_t count = 0;
    for (const actl_condition *argument = call->child; argument; argument = argument->next) {
        arguments[count++ % 3] = evaluate(job, argument, WANT_NUMBER);
    }
    if (count != actli_functions[function].arity) {
        return fail(job, call, ACTL_ERROR_FORMAT, "wrong number of arguments: write %s",
                    actli_functions[function].usage);
    }
    return actli_apply((actli_function)function, arguments[0], arguments[1], arguments[2]);
}

static float value_of_call(evaluation *job, const actl_condition *call) {
    const actl_state *state = &job->controller->state;
    const actl_condition *argument = call->child;
    const int32_t arithmetic = actli_find_function(call->name);
    const int32_t function = ACTLI_FIND(functions, ACTLI_COUNT(functions), call->name);
    if (arithmetic >= 0) {
        return value_of_arithmetic(job, call, arithmetic);
    }
    if (function < 0) {
        actli_suggestion nearest = ACTLI_NEAREST(functions, ACTLI_COUNT(functions), call->name);
        ACTLI_SUGGEST(&nearest, actli_functions, ACTLI_FUNCTION_COUNT);
        return fail(job, call, ACTL_ERROR_NOT_FOUND, "unknown function '%s'%s", call->name,
                    actli_suggestion_text(&nearest));
    }
    if (!argument || argument->next) {
        return fail(job, call, ACTL_ERROR_FORMAT, "%s() takes one argument", call->name);
    }
    if (function == STEER) {
        return actli_steer(state, evaluate(job, argument, WANT_NUMBER), job->moveset->dt);
    }
    if (function == MATERIAL && argument->kind == ACTL_CONDITION_NUMBER) {
        return (float)((float)state->body.material == argument->number);
    }
    if (argument->kind != ACTL_CONDITION_NAME) {
        return fail(job, argument, ACTL_ERROR_FORMAT, "%s() takes a name", call->name);
    }
    if (function == MATERIAL) {
        return (float)(state->body.material == actl_material(argument->name));
    }
    return function == ACTIVE ? is_active(job, argument) : value_of_button(job, argument, function);
}

static wanted kind_of(const actl_condition *node) {
    if (node->kind == ACTL_CONDITION_NAME) {
        return WANT_EITHER;
    }
    const bool is_number =
        node->kind == ACTL_CONDITION_NUMBER ||
        (node->kind == ACTL_CONDITION_CALL && actli_is_number_function(node->name));
    return is_number ? WANT_NUMBER : WANT_TRUTH;
}

/// Every term is evaluated, so that a faulty one is found whatever the values are.
static float value_of_chain(evaluation *job, const actl_condition *chain) {
    bool all = true;
    bool any = false;
    for (const actl_condition *term = chain->child; term; term = term->next) {
        const bool holds = evaluate(job, term, WANT_TRUTH) != 0;
        all &= holds;
        any |= holds;
    }
    return (float)(chain->kind == ACTL_CONDITION_AND ? all : any);
}

static float value_of(evaluation *job, const actl_condition *node, wanted kind) {
    switch (node->kind) {
    case ACTL_CONDITION_TRUE:
    case ACTL_CONDITION_FALSE:
    case ACTL_CONDITION_NUMBER:
        return node->number;
    case ACTL_CONDITION_NAME:
        return value_of_name(job, node, kind);
    case ACTL_CONDITION_CALL:
        return value_of_call(job, node);
    case ACTL_CONDITION_NOT:
        return (float)(evaluate(job, node->child, WANT_TRUTH) == 0);
    case ACTL_CONDITION_AND:
    case ACTL_CONDITION_OR:
        return value_of_chain(job, node);
    default: {
        const float left = evaluate(job, node->child, WANT_NUMBER);
        return actli_compare((actli_comparison)(node->kind - ACTL_CONDITION_LESS), left,
                             evaluate(job, node->child->next, WANT_NUMBER));
    }
    }
}

static float evaluate(evaluation *job, const actl_condition *node, wanted kind) {
    const float value = value_of(job, node, kind);
    if (!(kind_of(node) & kind)) {
        return fail(job, node, ACTL_ERROR_FORMAT, "%s is needed here",
                    kind == WANT_NUMBER ? "a number" : "a fact or a comparison");
    }
    return value;
}

actl_result actl_condition_evaluate(const actl_condition *node, const actl_moveset *moveset,
                                    const actl_controller *controller, const actl_body *body,
                                    float *value, actl_error *error) {
    if (!node || !value || !actli_layout_matches(moveset, controller)) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT,
                          "an argument is NULL, or the controller is not this moveset's");
    }
    actl_controller *copy = actli_allocate(&moveset->desc.allocator, 1, moveset->layout.size);
    if (!copy) {
        return actli_fail_memory(error);
    }
    memcpy(copy, controller, moveset->layout.size);
    copy->state.body = body ? *body : copy->state.body;
    copy->state.facing = copy->facing;
    actli_refresh_facts(moveset, copy);
    evaluation job = {moveset, copy, error, ACTL_OK};
    const float result = actli_comparable(evaluate(&job, node, WANT_EITHER));
    *value = job.result == ACTL_OK ? result : *value;
    actli_release(&moveset->desc.allocator, copy);
    return job.result;
}
