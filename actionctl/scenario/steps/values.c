// Flags, items, conditions and arithmetic. A condition is a number, and holds unless it is zero.
#include "actli_arithmetic.h"
#include "scenario/engine.h"

#include <float.h>
#include <math.h>

static float number(const actl_call *call, uint32_t index) {
    return actl_call_number(call, index, 0);
}

static actl_step_status store(const actl_call *call, const char *owner, const char *name,
                              float value) {
    const float finite = fminf(fmaxf(value, -FLT_MAX), FLT_MAX);
    return actli_done_unless_full(call, !actl_runner_set(call->runner, owner, name, finite));
}

static float flag(const actl_call *call) {
    return actl_runner_get(call->runner, NULL, actl_call_text(call, 0));
}

static actl_step_status set(const actl_call *call) {
    return store(call, NULL, actl_call_text(call, 0), actl_call_number(call, 1, 1));
}

static actl_step_status clear(const actl_call *call) {
    return store(call, NULL, actl_call_text(call, 0), 0);
}

static actl_step_status add(const actl_call *call) {
    const float amount = actl_call_number(call, 1, 1);
    return store(call, NULL, actl_call_text(call, 0), flag(call) + amount);
}

static float item_count(const actl_call *call) {
    return actl_runner_get(call->runner, actl_call_text(call, 0), actl_call_text(call, 1));
}

static float has(const actl_call *call) {
    const float count = item_count(call);
    if (count == 0) {
        actl_call_check_name(call, ACTL_NAME_OBJECT, actl_call_text(call, 0));
    }
    return count;
}

/// Items go by their owner's name alone, so one that nobody has still gets them.
static actl_step_status give(const actl_call *call) {
    actl_call_check_name(call, ACTL_NAME_OBJECT, actl_call_text(call, 0));
    const actl_event event = {.type = ACTL_EVENT_GIVE,
                              .name = actl_call_text(call, 0),
                              .detail = actl_call_text(call, 1),
                              .value = actl_call_number(call, 2, 1)};
    const actl_step_status status =
        store(call, event.name, event.detail, item_count(call) + event.value);
    if (status == ACTL_STEP_DONE) {
        actl_call_emit(call, &event);
    }
    return status;
}

static actl_step_status take(const actl_call *call) {
    const float amount = actl_call_number(call, 2, 1);
    const float left = has(call) - amount;
    return left < 0 ? ACTL_STEP_FAILED
                    : store(call, actl_call_text(call, 0), actl_call_text(call, 1), left);
}

static float truth(bool holds) {
    return holds ? 1 : 0;
}

static float negation(const actl_call *call) {
    return truth(number(call, 0) == 0);
}

/// Whether some argument's truth is `wanted`. It looks no further than the first.
static bool any_is(const actl_call *call, bool wanted) {
    ACTLI_EACH_ARGUMENT(operand, actli_frame_of(call)->node) {
        if ((actli_query_value(actli_frame_of(call), operand) != 0) == wanted) {
            return true;
        }
    }
    return false;
}

static float conjunction(const actl_call *call) {
    return truth(!any_is(call, false));
}

static float disjunction(const actl_call *call) {
    return truth(any_is(call, true));
}

/// Evaluates the left operand before the right, since the order matters to `random`.
static actl_vec2 operands(const actl_call *call) {
    const float left = number(call, 0);
    return (actl_vec2){left, number(call, 1)};
}

/// Any of the six comparisons. Its symbol has a character for each order that makes it hold, and
/// a first '!' turns that around.
static float compare(const actl_call *call) {
    const char *symbol = call->script->types[actli_frame_of(call)->node->head.type].name;
    const actl_vec2 pair = operands(call);
    const char order = "<=>"[1 + (pair.x > pair.y) - (pair.x < pair.y)];
    return truth((strchr(symbol, order) != NULL) != (symbol[0] == '!'));
}

/// Any operator or function of the expression language. `sum`, `difference` and `product` are the
/// first three operators, in words.
static float calculate(const actl_call *call) {
    static const char *const words[] = {
        [ACTLI_PLUS] = "sum", [ACTLI_MINUS] = "difference", [ACTLI_TIMES] = "product"};
    const char *name = call->script->types[actli_frame_of(call)->node->head.type].name;
    int32_t function = actli_find_function(name);
    for (int32_t i = 0; function < 0 && i <= ACTLI_TIMES; i++) {
        function = strcmp(words[i], name) == 0 ? i : function;
    }
    ACTLI_ASSERT(function >= 0);
    const actl_vec2 pair = operands(call);
    return actli_apply((actli_function)function, pair.x, pair.y, number(call, 2));
}

static float random_whole(const actl_call *call) {
    const actl_vec2 range = operands(call);
    const uint64_t count = (uint64_t)actli_to_count((double)range.y - range.x) + 1;
    const uint64_t draw =
        actli_hash_word(actli_hash_word(ACTLI_HASH_SEED, ++call->runner->random), 0) >> 32U;
    return range.x + (float)(draw * count >> 32U);
}

const actl_step_desc actli_value_steps[] = {
    {.name = "set", .parameters = "tn?", .update = set},
    {.name = "clear", .parameters = "t", .update = clear},
    {.name = "add", .parameters = "tn?", .update = add},
    {.name = "flag", .parameters = "t", .query = flag},
    {.name = "give", .parameters = "ttn?", .update = give},
    {.name = "take", .parameters = "ttn?", .update = take},
    {.name = "has", .parameters = "tt", .query = has},
    {.name = "!", .parameters = "n", .query = negation},
    {.name = "&&", .parameters = "n*", .query = conjunction},
    {.name = "||", .parameters = "n*", .query = disjunction},
    {.name = "<", .parameters = "nn", .query = compare},
    {.name = "<=", .parameters = "nn", .query = compare},
    {.name = ">", .parameters = "nn", .query = compare},
    {.name = ">=", .parameters = "nn", .query = compare},
    {.name = "==", .parameters = "nn", .query = compare},
    {.name = "!=", .parameters = "nn", .query = compare},
    {.name = "sum", .parameters = "nn", .query = calculate},
    {.name = "difference", .parameters = "nn", .query = calculate},
    {.name = "product", .parameters = "nn", .query = calculate},
    {.name = "min", .parameters = "nn", .query = calculate},
    {.name = "max", .parameters = "nn", .query = calculate},
    {.name = "abs", .parameters = "n", .query = calculate},
    {.name = "+", .parameters = "nn", .query = calculate},
    {.name = "-", .parameters = "nn", .query = calculate},
    {.name = "*", .parameters = "nn", .query = calculate},
    {.name = "/", .parameters = "nn", .query = calculate},
    {.name = "sign", .parameters = "n", .query = calculate, .overridable = true},
    {.name = "sqrt", .parameters = "n", .query = calculate, .overridable = true},
    {.name = "clamp", .parameters = "nnn", .query = calculate, .overridable = true},
    {.name = "approach", .parameters = "nnn", .query = calculate, .overridable = true},
    {.name = "random", .parameters = "nn", .query = random_whole},
    {0},
};
