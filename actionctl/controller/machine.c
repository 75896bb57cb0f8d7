// Runs the code of arithmetic and of blocks.
#include "controller/machine.h"

#include "controller/amounts.h"

static void warn_once(const actli_block_run *block, const actli_statement *statement) {
    ACTLI_ASSERT(block != NULL);
    uint8_t *warned = actli_warned(block->tick->moveset, block->tick->controller);
    if (!actli_action_bit(warned, statement->id)) {
        actli_set_action_bit(warned, statement->id, true);
        actli_report_event(block->tick, (actl_event){.type = ACTL_EVENT_WARNING,
                                                     .name = block->action->name,
                                                     .detail = statement->warning,
                                                     .value = (float)statement->line});
    }
}

/// Carries out a statement that has an effect beyond storing a float. `operand` is its place.
static void perform(const actli_block_run *block, const actli_instruction *instruction, float value,
                    float *operand) {
    ACTLI_ASSERT(block != NULL);
    const actl_moveset *moveset = block->tick->moveset;
    actl_controller *controller = block->tick->controller;
    const actli_statement *statement = instruction->data;
    const bool has_vector = instruction->opcode == ACTLI_OP_EMIT;
    if (!isfinite(value) || (has_vector && !(isfinite(operand[0]) && isfinite(operand[1])))) {
        warn_once(block, statement);
        return;
    }
    switch (instruction->opcode) {
    case ACTLI_OP_SET_RESOURCE:
        *operand = value;
        actli_change_number(moveset, controller, instruction->index, 0);
        actli_unsettle(controller);
        break;
    case ACTLI_OP_EMIT:
        actli_report_event(block->tick, (actl_event){.type = ACTL_EVENT_EMIT,
                                                     .name = statement->name,
                                                     .value = value,
                                                     .vector = {operand[0], operand[1]},
                                                     .action = (uint32_t)block->run->action + 1});
        break;
    case ACTLI_OP_REQUEST:
        if (instruction->index != ACTLI_NONE) {
            actli_queue_request(moveset, controller, instruction->index, value);
        }
        break;
    case ACTLI_OP_SET_FACT:
        actli_put_plain_fact(moveset, controller, instruction->index, value != 0);
        break;
    case ACTLI_OP_FORGET:
        actli_forget_history(moveset, controller, instruction->index);
        break;
    default:
        ACTLI_ASSERT(instruction->opcode == ACTLI_OP_FINISH);
        block->run->ending = ACTL_REASON_FINISHED;
        actli_unsettle(controller);
        break;
    }
}

/// Runs code up to its end, and returns the accumulator. `block` is NULL for a condition's code,
/// which only reads.
static float run(const actl_moveset *moveset, const actl_controller *controller,
                 const uint64_t *facts, const actli_block_run *block, int32_t entry) {
    float temporaries[ACTLI_MAX_TEMPORARIES];
    char *const spaces[] = {[ACTLI_IN_CODE] = (char *)moveset->code,
                            [ACTLI_IN_CONTROLLER] = (char *)controller,
                            [ACTLI_IN_OUTPUT] = block ? (char *)block->out : NULL,
                            [ACTLI_IN_TEMPORARIES] = (char *)temporaries};
    float value = 0;
    for (const actli_instruction *next = &moveset->code[entry];;) {
        const actli_instruction *now = next++;
        float *operand = (void *)(spaces[now->space] + now->offset);
        // NOLINTBEGIN(clang-analyzer-core.*): code reads only temporaries that it has written.
        switch (now->opcode) {
        case ACTLI_OP_END:
            return value;
        case ACTLI_OP_LOAD:
            value = *operand;
            break;
        case ACTLI_PLUS:
            value += *operand;
            break;
        case ACTLI_MINUS:
            value -= *operand;
            break;
        case ACTLI_TIMES:
            value *= *operand;
            break;
        case ACTLI_DIVIDED_BY:
        case ACTLI_FUNCTION_MIN:
        case ACTLI_FUNCTION_MAX:
        case ACTLI_FUNCTION_ABS:
        case ACTLI_FUNCTION_SIGN:
        case ACTLI_FUNCTION_SQRT:
            value = actli_apply((actli_function)now->opcode, value, *operand, 0);
            break;
        case ACTLI_FUNCTION_CLAMP:
        case ACTLI_FUNCTION_APPROACH:
            value = actli_apply((actli_function)now->opcode, value, operand[0], operand[1]);
            break;
        case ACTLI_OP_BUILT_IN:
            value = actli_built_in_value(&controller->state, (actli_operand_kind)now->index);
            break;
        case ACTLI_OP_HELD_TICKS:
            value = actli_timers(moveset, controller)[now->index].shown;
            break;
        case ACTLI_OP_PARAM:
            value = actli_param(moveset, facts, now->index);
            break;
        case ACTLI_OP_STEER:
            value = actli_steer(&controller->state, *operand, moveset->dt);
            break;
        case ACTLI_OP_KEEP:
            *operand = value;
            break;
        case ACTLI_OP_OWN_PARAM:
            value = actli_own_param(moveset, facts, block->action, now->index);
            break;
        case ACTLI_OP_FACING:
            value = block->out->facing;
            break;
        case ACTLI_OP_FRAME:
            value = (float)block->run->frame;
            break;
        case ACTLI_OP_PHASE_FRAME:
            value = (float)block->phase_frame;
            break;
        case ACTLI_OP_PAYLOAD:
            value = block->payload;
            break;
        case ACTLI_OP_TEST:
            value = actli_holds(moveset, now->data, facts);
            break;
        case ACTLI_OP_COMPARE:
            value = actli_compare((actli_comparison)now->index, value, *operand);
            break;
        case ACTLI_OP_NOT:
            value = (float)(value == 0);
            break;
        case ACTLI_OP_JUMP:
            next = &moveset->code[now->index];
            break;
        case ACTLI_OP_JUMP_IF:
            next = value != 0 ? &moveset->code[now->index] : next;
            break;
        case ACTLI_OP_JUMP_UNLESS:
            next = value == 0 ? &moveset->code[now->index] : next;
            break;
        case ACTLI_OP_SET_FLAG:
            *((bool *)block->out + now->index) = value != 0;
            break;
        case ACTLI_OP_SET:
            if (isfinite(value)) {
                *operand = value;
            } else {
                warn_once(block, now->data);
            }
            break;
        case ACTLI_OP_SET_FACING:
            if (!isfinite(value)) {
                warn_once(block, now->data);
            } else if (value != 0) {
                block->out->facing = value > 0 ? 1 : -1;
            }
            break;
        case ACTLI_OP_SET_FACT:
        case ACTLI_OP_FORGET:
        case ACTLI_OP_FINISH:
            // What an earlier statement left in the accumulator is of no account here.
            perform(block, now, (float)(value == 1), operand);
            break;
        default:
            perform(block, now, value, operand);
            break;
        }
        // NOLINTEND(clang-analyzer-core.*)
    }
}

float actli_evaluate(const actl_moveset *moveset, const actl_controller *controller,
                     const uint64_t *facts, int32_t entry) {
    return actli_comparable(run(moveset, controller, facts, NULL, entry));
}

void actli_run_code(const actli_block_run *block, int32_t entry) {
    const actl_moveset *moveset = block->tick->moveset;
    const actl_controller *controller = block->tick->controller;
    const actl_output *below = block->tick->below;
    if (!below) {
        run(moveset, controller, actli_facts(moveset, controller), block, entry);
        return;
    }
    // An upper layer's output holds only the velocity that it adds, but a block sees the whole.
    actl_vec2 *velocity = &block->out->velocity;
    const actl_vec2 added = *velocity;
    const actl_vec2 whole = {below->velocity.x + added.x, below->velocity.y + added.y};
    *velocity = whole;
    run(moveset, controller, actli_facts(moveset, controller), block, entry);
    velocity->x = velocity->x == whole.x ? added.x : velocity->x - below->velocity.x;
    velocity->y = velocity->y == whole.y ? added.y : velocity->y - below->velocity.y;
}
