// Compiles arithmetic, for conditions and for blocks.
#include "moveset/builder.h"

#include <string.h>

/// This keeps a huge text quick to load, and a tick bounded.
enum { MAX_INSTRUCTIONS = 65536 };

/// The names that only a block has.
static const struct {
    const char *name;
    actli_instruction load;
} block_names[] = {
    {"vx", {ACTLI_OP_LOAD, ACTLI_IN_OUTPUT, offsetof(actl_output, velocity.x), 0, 0, NULL}},
    {"vy", {ACTLI_OP_LOAD, ACTLI_IN_OUTPUT, offsetof(actl_output, velocity.y), 0, 0, NULL}},
    {"facing", {.opcode = ACTLI_OP_FACING}},
    {"frame", {.opcode = ACTLI_OP_FRAME}},
    {"phase_frame", {.opcode = ACTLI_OP_PHASE_FRAME}},
    {"payload", {.opcode = ACTLI_OP_PAYLOAD}},
    {"dt", {.opcode = ACTLI_OP_LOAD}},
};

int32_t actli_add_instruction(actli_builder *builder, actli_instruction instruction) {
    if (builder->code.count == MAX_INSTRUCTIONS) {
        actli_over_limit(builder, "terms in its blocks and its arithmetic", MAX_INSTRUCTIONS);
    }
    *(actli_instruction *)actli_check_memory(
        builder, ACTLI_PUSH(&builder->scratch, &builder->code)) = instruction;
    return (int32_t)builder->code.count - 1;
}

static actli_instruction load_constant(float value) {
    return (actli_instruction){.opcode = ACTLI_OP_LOAD, .constant = value};
}

static actli_instruction load_from(int32_t space, size_t offset) {
    return (actli_instruction){
        .opcode = ACTLI_OP_LOAD, .space = (uint8_t)space, .offset = (uint32_t)offset};
}

bool actli_is_block_name(const char *name) {
    return ACTLI_FIND(block_names, ACTLI_COUNT(block_names), name) >= 0;
}

bool actli_find_block_name(const actli_scope *scope, const char *name, actli_instruction *load) {
    const actli_builder *builder = scope->builder;
    const actli_action *action = scope->action;
    const int32_t local = ACTLI_FIND(scope->locals, scope->local_count, name);
    const int32_t built_in = ACTLI_FIND(block_names, ACTLI_COUNT(block_names), name);
    if (local >= 0) {
        *load = load_from(ACTLI_IN_LOCALS + action->layer,
                          (size_t)(action->first_block_local + local) * sizeof(actl_local));
    } else if (built_in >= 0) {
        *load = block_names[built_in].load;
        load->constant = builder->moveset->dt;
    }
    return local >= 0 || built_in >= 0;
}

static bool find_own_param(const actli_scope *scope, const char *name, actli_instruction *load) {
    const int32_t own = ACTLI_FIND(scope->desc->params, scope->desc->param_count, name);
    if (own < 0 || actli_built_in_number(name) < ACTLI_HIT_SIDE) {
        return false;
    }
    const actli_param_values *values = &scope->action->own_params[own];
    scope->own_params_read[own] = true;
    *load = values->varies ? (actli_instruction){.opcode = ACTLI_OP_OWN_PARAM, .index = own}
                           : load_constant(values->values[0]);
    return true;
}

static actli_instruction load_operand(const actli_scope *scope, actli_operand operand) {
    if (operand.kind == ACTLI_NUMBER) {
        return load_from(ACTLI_IN_NUMBERS, (size_t)operand.index * sizeof(float));
    }
    if (operand.kind < ACTLI_CONSTANT) {
        return (actli_instruction){.opcode = ACTLI_OP_BUILT_IN, .index = (int32_t)operand.kind};
    }
    // The conditions of modifiers are compiled before it is known which parameters vary.
    const actli_param_values *params = scope->builder->moveset->params;
    if (operand.kind == ACTLI_PARAM && (!params || params[operand.index].varies)) {
        return (actli_instruction){.opcode = ACTLI_OP_PARAM, .index = operand.index};
    }
    return load_constant(operand.value);
}

static bool find_operand(const actli_builder *builder, const char *name, actli_operand *operand) {
    const actli_operand_kind built_in = actli_built_in_number(name);
    const int32_t number = actl_find_number(builder->moveset, name);
    const int32_t param = actli_param_id(builder, name);
    if (built_in < ACTLI_HIT_SIDE || (number < 0 && param < 0)) {
        *operand = (actli_operand){.kind = built_in};
        return built_in != ACTLI_CONSTANT;
    }
    *operand = number >= 0
                   ? (actli_operand){.kind = ACTLI_NUMBER, .index = number}
                   : (actli_operand){ACTLI_PARAM, param, builder->params.items[param].value};
    return true;
}

bool actli_is_number_name(const actli_builder *builder, const char *name) {
    actli_operand unused;
    return find_operand(builder, name, &unused);
}

static void report_not_a_number(const actli_scope *scope, const actli_expr *leaf) {
    actli_builder *builder = scope->builder;
    if (leaf->kind != ACTLI_EXPR_NAME) {
        actli_build_error(builder, scope->place, leaf->at,
                          "a number, or the name of one, is needed here");
    } else if (actl_find_fact(builder->moveset, leaf->text) >= 0) {
        actli_build_error(builder, scope->place, leaf->at,
                          "'%s' is a fact, not a number: test it by itself", leaf->text);
    } else if (actli_is_block_name(leaf->text)) {
        actli_build_error(builder, scope->place, leaf->at,
                          "'%s' is known only in a block, outside within()", leaf->text);
    } else {
        actli_suggestion nearest =
            ACTLI_NEAREST(actli_built_in_numbers, ACTLI_CONSTANT, leaf->text);
        ACTLI_SUGGEST(&nearest, builder->moveset->numbers.items, builder->moveset->numbers.count);
        ACTLI_SUGGEST(&nearest, builder->params.items, builder->params.count);
        if (scope->action) {
            actli_suggest_block_names(scope, &nearest);
        }
        actli_build_error(builder, scope->place, leaf->at, "unknown number or parameter '%s'%s",
                          leaf->text, actli_suggestion_text(&nearest));
    }
}

/// What a node other than a call stands for. A faulty one is reported, and is the constant 0.
static actli_operand resolve_leaf(const actli_scope *scope, const actli_expr *leaf) {
    actli_operand operand = {.kind = ACTLI_CONSTANT, .value = leaf->number};
    if (leaf->kind != ACTLI_EXPR_NUMBER &&
        (leaf->kind != ACTLI_EXPR_NAME || !find_operand(scope->builder, leaf->text, &operand))) {
        report_not_a_number(scope, leaf);
    } else if (operand.kind == ACTLI_PARAM) {
        actli_param_notes *notes = &scope->builder->param_notes[operand.index];
        *(scope->action ? &notes->read_in_action : &notes->read) = true;
    }
    return operand;
}

/// The one instruction that gives a number or a name its value.
static actli_instruction load_leaf(const actli_scope *scope, const actli_expr *leaf) {
    actli_instruction load;
    const bool in_block = scope->action && leaf->kind == ACTLI_EXPR_NAME;
    if (in_block && (actli_find_block_name(scope, leaf->text, &load) ||
                     find_own_param(scope, leaf->text, &load))) {
        return load;
    }
    return load_operand(scope, resolve_leaf(scope, leaf));
}

void actli_suggest_block_names(const actli_scope *scope, actli_suggestion *nearest) {
    ACTLI_SUGGEST(nearest, scope->locals, scope->local_count);
    ACTLI_SUGGEST(nearest, block_names, ACTLI_COUNT(block_names));
    ACTLI_SUGGEST(nearest, scope->desc->params, scope->desc->param_count);
}

actli_instruction actli_compile_to_temporary(const actli_scope *scope, const actli_expr *expr,
                                             int32_t temporary) {
    if (temporary >= ACTLI_MAX_TEMPORARIES) {
        actli_over_limit(scope->builder, "levels of nesting in an expression",
                         ACTLI_MAX_TEMPORARIES);
    }
    actli_compile_number(scope, expr, temporary);
    actli_instruction keep = load_from(ACTLI_IN_TEMPORARIES, (size_t)temporary * sizeof(float));
    keep.opcode = ACTLI_OP_KEEP;
    actli_add_instruction(scope->builder, keep);
    return keep;
}

/// An instruction whose operand is the value. A value that one instruction loads needs no
/// temporary.
static actli_instruction compile_operand(const actli_scope *scope, const actli_expr *expr,
                                         int32_t temporary) {
    actli_builder *builder = scope->builder;
    const size_t start = builder->code.count;
    const actli_instruction kept = actli_compile_to_temporary(scope, expr, temporary);
    if (builder->code.count != start + 2 || builder->code.items[start].opcode != ACTLI_OP_LOAD) {
        return kept;
    }
    builder->code.count = start;
    return builder->code.items[start];
}

void actli_compile_pair(const actli_scope *scope, const actli_expr *left, int32_t opcode,
                        int32_t index, int32_t temporary) {
    actli_instruction instruction = compile_operand(scope, left->next, temporary);
    actli_compile_number(scope, left, temporary + (instruction.space == ACTLI_IN_TEMPORARIES));
    instruction.opcode = (uint8_t)opcode;
    instruction.index = index;
    actli_add_instruction(scope->builder, instruction);
}

static int32_t timer_of(actli_builder *builder, int32_t button) {
    actl_moveset *moveset = builder->moveset;
    const char *name = actl_button_name((actl_button)(1U << (uint32_t)button));
    const int32_t found = ACTLI_FIND(moveset->timers.items, moveset->timers.count, name);
    if (found >= 0) {
        return found;
    }
    *(actli_timed_button *)ACTLI_ADD(builder, &moveset->timers) =
        (actli_timed_button){name, (uint16_t)(1U << (uint32_t)button)};
    return (int32_t)moveset->timers.count - 1;
}

static bool has_arity(const actli_scope *scope, const actli_expr *call, int32_t arity,
                      const char *usage) {
    for (const actli_expr *argument = call->child; argument; argument = argument->next) {
        arity--;
    }
    if (arity != 0) {
        actli_build_error(scope->builder, scope->place, call->at,
                          "wrong number of arguments: write %s%s", usage, actli_comma_hint(call));
    }
    return arity == 0;
}

static void compile_function(const actli_scope *scope, const actli_expr *call, int32_t function,
                             int32_t temporary) {
    const actli_function_info *info = &actli_functions[function];
    const actli_expr *first = call->child;
    if (!has_arity(scope, call, info->arity, info->usage)) {
        return;
    }
    if (info->arity == 2) {
        actli_compile_pair(scope, first, function, 0, temporary);
        return;
    }
    actli_instruction apply = {0};
    if (info->arity == 3) {
        apply = actli_compile_to_temporary(scope, first->next, temporary++);
        actli_compile_to_temporary(scope, first->next->next, temporary++);
    }
    actli_compile_number(scope, first, temporary);
    apply.opcode = (uint8_t)function;
    actli_add_instruction(scope->builder, apply);
}

bool actli_is_number_function(const char *name) {
    return actli_find_function(name) >= 0 || !strcmp(name, "steer") || !strcmp(name, "held_ticks");
}

static void report_unknown_function(const actli_scope *scope, const actli_expr *call) {
    actli_suggestion nearest = ACTLI_NEAREST(actli_functions + ACTLI_FUNCTION_MIN,
                                             ACTLI_FUNCTION_COUNT - ACTLI_FUNCTION_MIN, call->text);
    actli_suggest(&nearest, "steer");
    actli_suggest(&nearest, "held_ticks");
    actli_build_error(scope->builder, scope->place, call->at,
                      "'%s' is no function that gives a number%s", call->text,
                      actli_suggestion_text(&nearest));
}

void actli_compile_number(const actli_scope *scope, const actli_expr *expr, int32_t temporary) {
    actli_builder *builder = scope->builder;
    if (expr->kind != ACTLI_EXPR_CALL) {
        actli_add_instruction(builder, load_leaf(scope, expr));
    } else if (!actli_is_number_function(expr->text)) {
        report_unknown_function(scope, expr);
    } else if (strcmp(expr->text, "held_ticks") == 0) {
        const int32_t button = actli_button_argument(builder, scope->place, expr);
        const int32_t timer = button >= 0 ? timer_of(builder, button) : 0;
        actli_add_instruction(builder,
                              (actli_instruction){.opcode = ACTLI_OP_HELD_TICKS, .index = timer});
    } else if (strcmp(expr->text, "steer") != 0) {
        compile_function(scope, expr, actli_find_function(expr->text), temporary);
    } else if (has_arity(scope, expr, 1, "steer(speed)")) {
        actli_instruction steer = compile_operand(scope, expr->child, temporary);
        steer.opcode = ACTLI_OP_STEER;
        actli_add_instruction(builder, steer);
    }
}

/// The index of a condition's arithmetic among the moveset's expressions. Equal texts share one.
static int32_t expression_of(const actli_scope *scope, const actli_expr *expr) {
    actli_builder *builder = scope->builder;
    actl_moveset *moveset = builder->moveset;
    for (size_t i = 0; i < moveset->expressions.count; i++) {
        const char *known = moveset->expressions.items[i].text;
        if (strncmp(known, expr->at, expr->length) == 0 && known[expr->length] == '\0') {
            return (int32_t)i;
        }
    }
    if (moveset->expressions.count == ACTLI_MAX_ENTRIES) {
        actli_over_limit(builder, "different expressions in its conditions", ACTLI_MAX_ENTRIES);
    }
    const size_t errors = builder->error_count;
    const int32_t entry = (int32_t)builder->code.count;
    actli_compile_number(scope, expr, 0);
    actli_add_instruction(builder, (actli_instruction){.opcode = ACTLI_OP_END});
    if (builder->error_count != errors) {
        return ACTLI_NONE;
    }
    const char *text =
        actli_check_memory(builder, actli_arena_string(builder->arena, expr->at, expr->length));
    *(actli_expression *)ACTLI_ADD(builder, &moveset->expressions) =
        (actli_expression){text, entry};
    return (int32_t)moveset->expressions.count - 1;
}

bool actli_resolve_operand(actli_builder *builder, actli_place place, const actli_expr *expr,
                           actli_operand *operand) {
    const actli_scope scope = {.builder = builder, .place = place};
    const size_t errors = builder->error_count;
    *operand = expr->kind == ACTLI_EXPR_CALL
                   ? (actli_operand){.kind = ACTLI_EXPRESSION, .index = expression_of(&scope, expr)}
                   : resolve_leaf(&scope, expr);
    return builder->error_count == errors;
}
