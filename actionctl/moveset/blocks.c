// Compiles the statements of an action's blocks.
#include "moveset/builder.h"

#include <stdio.h>
#include <string.h>

/// What a block may set in the output, besides `vx`, `vy` and `facing`, which it may also read.
static const struct {
    const char *name;
    size_t offset;
    bool is_flag;
} output_fields[] = {
    {"width", offsetof(actl_output, size.x), false},
    {"height", offsetof(actl_output, size.y), false},
    {"jumping", offsetof(actl_output, jumping), true},
    {"drop_through", offsetof(actl_output, drop_through), true},
    {"invulnerable", offsetof(actl_output, invulnerable), true},
};

typedef struct block_compiler {
    actli_scope scope;
    const actl_block_desc *desc;
    /// Statements come in the order of the text, so each line break is counted once.
    const char *counted_to;
    int32_t line;
} block_compiler;

static int32_t add(const block_compiler *job, actli_opcode opcode, int32_t index) {
    return actli_add_instruction(job->scope.builder,
                                 (actli_instruction){.opcode = (uint8_t)opcode, .index = index});
}

/// Makes a chain of jumps, each of which has the one before as its `index`, lead to what is next.
static void land_jumps(const block_compiler *job, int32_t last) {
    actli_builder *builder = job->scope.builder;
    while (last != ACTLI_NONE) {
        const int32_t earlier = builder->code.items[last].index;
        builder->code.items[last].index = (int32_t)builder->code.count;
        last = earlier;
    }
}

static bool is_logical(const actli_expr *expr) {
    return expr->kind == ACTLI_EXPR_NOT || expr->kind == ACTLI_EXPR_AND ||
           expr->kind == ACTLI_EXPR_OR;
}

/// Whether a condition compares numbers, which a block may have just changed.
static bool compares(const actli_expr *expr) {
    for (const actli_expr *child = is_logical(expr) ? expr->child : NULL; child;
         child = child->next) {
        if (compares(child)) {
            return true;
        }
    }
    return expr->kind == ACTLI_EXPR_COMPARE;
}

static void compile_truth(const block_compiler *job, const actli_expr *expr) {
    actli_builder *builder = job->scope.builder;
    actli_instruction load;
    if (expr->kind == ACTLI_EXPR_BOOL) {
        actli_add_instruction(
            builder, (actli_instruction){.opcode = ACTLI_OP_LOAD, .constant = expr->number});
    } else if (expr->kind == ACTLI_EXPR_NAME && actl_find_fact(builder->moveset, expr->text) < 0 &&
               actli_find_block_name(&job->scope, expr->text, &load)) {
        actli_build_error(builder, job->scope.place, expr->at,
                          "'%s' is a number: compare it, as in %s > 0", expr->text, expr->text);
    } else if (!compares(expr)) {
        actli_condition *condition = ACTLI_NEW(builder, 1, actli_condition);
        *condition = actli_compile_tree(builder, job->scope.place, expr);
        actli_add_instruction(builder,
                              (actli_instruction){.opcode = ACTLI_OP_TEST, .data = condition});
    } else if (expr->kind == ACTLI_EXPR_COMPARE) {
        actli_compile_pair(&job->scope, expr->child, ACTLI_OP_COMPARE, (int32_t)expr->comparison,
                           0);
    } else if (expr->kind == ACTLI_EXPR_NOT) {
        compile_truth(job, expr->child);
        add(job, ACTLI_OP_NOT, 0);
    } else {
        const actli_opcode stop =
            expr->kind == ACTLI_EXPR_AND ? ACTLI_OP_JUMP_UNLESS : ACTLI_OP_JUMP_IF;
        int32_t jumps = ACTLI_NONE;
        for (const actli_expr *term = expr->child; term; term = term->next) {
            compile_truth(job, term);
            jumps = term->next ? add(job, stop, jumps) : jumps;
        }
        land_jumps(job, jumps);
    }
}

/// Adds an instruction that takes the accumulator, unless that is not finite.
static void add_checked(block_compiler *job, const actli_expr *subject,
                        actli_instruction instruction) {
    actli_builder *builder = job->scope.builder;
    job->line += actli_count_line_breaks(job->counted_to, subject->at);
    job->counted_to = subject->at;
    static const char format[] =
        "line %ld of %s: the result for '%s' is not finite, so it was skipped";
    const char *file = job->desc->file ? job->desc->file : "the text";
    const size_t size = sizeof format + ACTLI_NUMBER_SIZE + strlen(file) + strlen(subject->text);
    char *warning = ACTLI_NEW(builder, size, char);
    snprintf(warning, size, format, (long)job->line, file, subject->text);
    actli_statement *statement = ACTLI_NEW(builder, 1, actli_statement);
    *statement = (actli_statement){
        .name = actli_check_memory(builder, actli_arena_text(builder->arena, subject->text)),
        .warning = warning,
        .id = builder->moveset->statement_count++,
        .line = job->line};
    instruction.data = statement;
    actli_add_instruction(builder, instruction);
}

static void report_bad_target(const block_compiler *job, const actli_expr *target) {
    actli_builder *builder = job->scope.builder;
    const actl_moveset *moveset = builder->moveset;
    const char *name = target->text;
    const char *why = NULL;
    if (actli_built_in_number(name) != ACTLI_CONSTANT || actli_is_block_name(name)) {
        why = "it can only be read";
    } else if (actli_param_id(builder, name) >= 0 ||
               ACTLI_FIND(job->scope.desc->params, job->scope.desc->param_count, name) >= 0) {
        why = "it is a parameter; use 'modify', or declare it as a 'number'";
    } else if (actl_find_fact(moveset, name) >= 0) {
        why = "it is not a plain fact";
    }
    if (why) {
        actli_build_error(builder, job->scope.place, target->at, "'%s' cannot be set: %s", name,
                          why);
        return;
    }
    actli_suggestion nearest = ACTLI_NEAREST(output_fields, ACTLI_COUNT(output_fields), name);
    actli_suggest_block_names(&job->scope, &nearest);
    ACTLI_SUGGEST(&nearest, moveset->numbers.items, moveset->numbers.count);
    ACTLI_SUGGEST(&nearest, moveset->facts.items, moveset->facts.count);
    actli_build_error(builder, job->scope.place, target->at, "unknown name '%s'%s", name,
                      nearest.best ? actli_suggestion_text(&nearest)
                                   : ": declare it as a 'local', a 'number' or a 'fact'");
}

/// The instruction that sets a number of any kind. False if the name is none that a block may set.
static bool find_number_target(const block_compiler *job, const char *name,
                               actli_instruction *set) {
    const actl_moveset *moveset = job->scope.builder->moveset;
    if (actli_find_block_name(&job->scope, name, set)) {
        const bool is_facing = set->opcode == ACTLI_OP_FACING;
        set->opcode = is_facing ? ACTLI_OP_SET_FACING : ACTLI_OP_SET;
        return is_facing || set->space != ACTLI_IN_CODE;
    }
    const int32_t number = actl_find_number(moveset, name);
    const int32_t field = ACTLI_FIND(output_fields, ACTLI_COUNT(output_fields), name);
    if (number >= 0) {
        *set = (actli_instruction){.opcode = moveset->numbers.items[number].resource
                                                 ? ACTLI_OP_SET_RESOURCE
                                                 : ACTLI_OP_SET,
                                   .space = ACTLI_IN_NUMBERS,
                                   .offset = (uint32_t)((size_t)number * sizeof(float)),
                                   .index = number};
    } else if (field >= 0) {
        *set = (actli_instruction){.opcode = ACTLI_OP_SET,
                                   .space = ACTLI_IN_OUTPUT,
                                   .offset = (uint32_t)output_fields[field].offset};
    }
    return number >= 0 || (field >= 0 && !output_fields[field].is_flag);
}

static void compile_assignment(block_compiler *job, const actli_expr *target) {
    const actl_moveset *moveset = job->scope.builder->moveset;
    const actli_expr *value = target->next;
    const int32_t fact = actl_find_fact(moveset, target->text);
    const bool is_plain = fact >= 0 && moveset->facts.items[fact].kind == ACTLI_FACT_PLAIN;
    const int32_t field = ACTLI_FIND(output_fields, ACTLI_COUNT(output_fields), target->text);
    // A fact and a number may have one name, and then the value tells which is meant.
    const bool is_truth =
        value->kind == ACTLI_EXPR_BOOL || value->kind == ACTLI_EXPR_COMPARE || is_logical(value);
    actli_instruction set;
    if (!(is_plain && is_truth) && find_number_target(job, target->text, &set)) {
        actli_compile_number(&job->scope, value, 0);
        add_checked(job, target, set);
    } else if (is_plain) {
        compile_truth(job, value);
        add(job, ACTLI_OP_SET_FACT, fact);
    } else if (field >= 0) {
        compile_truth(job, value);
        add(job, ACTLI_OP_SET_FLAG, (int32_t)output_fields[field].offset);
    } else {
        report_bad_target(job, target);
    }
}

static void check_operand_count(const block_compiler *job, const actli_expr *statement,
                                int32_t most, const char *usage) {
    for (const actli_expr *operand = statement->child->next; operand; operand = operand->next) {
        if (--most < 0) {
            actli_build_error(job->scope.builder, job->scope.place, operand->at,
                              "too many values: write %s", usage);
            return;
        }
    }
}

/// A value that is left out is 0.
static const actli_expr *value_after(const actli_expr *operand) {
    static const actli_expr zero = {.kind = ACTLI_EXPR_NUMBER};
    return operand->next ? operand->next : &zero;
}

static void compile_emit(block_compiler *job, const actli_expr *name) {
    const actli_expr *value = value_after(name);
    const actli_expr *x = value_after(value);
    actli_instruction emit = actli_compile_to_temporary(&job->scope, x, 0);
    actli_compile_to_temporary(&job->scope, value_after(x), 1);
    actli_compile_number(&job->scope, value, 2);
    emit.opcode = ACTLI_OP_EMIT;
    add_checked(job, name, emit);
}

static void compile_request(block_compiler *job, const actli_expr *name) {
    actli_builder *builder = job->scope.builder;
    const actl_moveset *moveset = builder->moveset;
    const int32_t signal = actl_find_signal(moveset, name->text);
    if (signal < 0 && !job->scope.is_inherited) {
        // A printed moveset extends nothing, and keeps the requests for actions that were removed.
        actli_suggestion nearest =
            ACTLI_NEAREST(moveset->signals.items, moveset->signals.count, name->text);
        const bool may_be_printed =
            builder->hooks.report && !builder->own->extends && !nearest.best;
        (may_be_printed ? actli_build_warning : actli_build_error)(
            builder, job->scope.place, name->at, "no action hears the signal '%s'%s", name->text,
            actli_suggestion_text(&nearest));
    }
    actli_compile_number(&job->scope, value_after(name), 0);
    add_checked(job, name, (actli_instruction){.opcode = ACTLI_OP_REQUEST, .index = signal});
}

static void compile_statement(block_compiler *job, const actli_expr *statement);

static void compile_if(block_compiler *job, const actli_expr *condition) {
    const actli_expr *otherwise = condition->next->next;
    compile_truth(job, condition);
    int32_t jump = add(job, ACTLI_OP_JUMP_UNLESS, ACTLI_NONE);
    compile_statement(job, condition->next);
    if (otherwise) {
        const int32_t past = add(job, ACTLI_OP_JUMP, ACTLI_NONE);
        land_jumps(job, jump);
        compile_statement(job, otherwise);
        jump = past;
    }
    land_jumps(job, jump);
}

static void compile_statement(block_compiler *job, const actli_expr *statement) {
    enum { SEQUENCE, ASSIGN, IF, FINISH, EMIT, REQUEST };
    static const char *const kinds[] = {"{", "=", "if", "finish", "emit", "request"};
    actli_builder *builder = job->scope.builder;
    const actli_expr *first = statement->child;
    switch (ACTLI_FIND(kinds, ACTLI_COUNT(kinds), statement->text)) {
    case SEQUENCE:
        for (const actli_expr *each = first; each; each = each->next) {
            compile_statement(job, each);
        }
        break;
    case ASSIGN:
        compile_assignment(job, first);
        break;
    case IF:
        compile_if(job, first);
        break;
    case FINISH:
        job->scope.action->can_finish = true;
        add(job, ACTLI_OP_FINISH, 0);
        break;
    case EMIT:
        check_operand_count(job, statement, 3, "emit \"NAME\", value, x, y");
        compile_emit(job, first);
        break;
    case REQUEST:
        check_operand_count(job, statement, 1, "request SIGNAL, payload");
        compile_request(job, first);
        break;
    default:
        check_operand_count(job, statement, 0, "forget FACT");
        add(job, ACTLI_OP_FORGET,
            ACTLI_LOOK_UP_AT(builder, job->scope.place, "fact", builder->moveset->facts, first));
        break;
    }
}

/// The block's first instruction, or ACTLI_NONE if it has none.
static int32_t compile_block(actli_scope scope, const char *field, const actl_block_desc *desc) {
    actli_builder *builder = scope.builder;
    scope.place = (actli_place){"action", scope.desc->name, field, desc->text};
    const actli_expr *block =
        desc->text ? actli_parse_text(builder, scope.place, actli_parse_block) : NULL;
    if (!block || !block->child) {
        return ACTLI_NONE;
    }
    block_compiler job = {scope, desc, desc->text, desc->line > 0 ? desc->line : 1};
    const int32_t entry = (int32_t)builder->code.count;
    compile_statement(&job, block);
    add(&job, ACTLI_OP_END, 0);
    return entry;
}

static void compile_blocks_of(actli_builder *builder, const actl_action_desc *desc,
                              actli_action *action) {
    static const actl_action_desc unchanged = {0};
    const int32_t found = ACTLI_FIND(builder->own->actions, builder->own->action_count, desc->name);
    const actl_action_desc *own = found >= 0 ? &builder->own->actions[found] : &unchanged;
    actli_scope scope = {.builder = builder,
                         .desc = desc,
                         .action = action,
                         .own_params_read = ACTLI_SCRATCH(builder, desc->param_count, bool)};
    actli_declare_block_locals(&scope);

    scope.is_inherited = !own->blocks.enter.text;
    action->blocks.enter = compile_block(scope, "enter", &desc->blocks.enter);
    scope.is_inherited = !own->blocks.update.text;
    action->blocks.update = compile_block(scope, "update", &desc->blocks.update);
    scope.is_inherited = !own->blocks.exit.text;
    action->blocks.exit = compile_block(scope, "exit", &desc->blocks.exit);

    scope.is_inherited = !own->phases;
    for (size_t i = 0; i < (size_t)action->phase_count; i++) {
        static const actl_phase_desc bare = {0};
        const actl_phase_desc *phase = desc->phase_count ? &desc->phases[i] : &bare;
        actli_blocks *blocks = &action->phases[i].blocks;
        blocks->enter = compile_block(scope, "phase", &phase->blocks.enter);
        blocks->update = compile_block(scope, "phase", &phase->blocks.update);
        blocks->exit = compile_block(scope, "phase", &phase->blocks.exit);
        action->phases[i].has_update_block =
            action->blocks.update != ACTLI_NONE || blocks->update != ACTLI_NONE;
    }
    actli_check_own_params(&scope, own);
}

void actli_compile_blocks(actli_builder *builder) {
    for (size_t i = 0; i < builder->actions.count; i++) {
        compile_blocks_of(builder, &builder->actions.items[i], &builder->moveset->actions[i]);
    }
}
