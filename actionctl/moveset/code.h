// The code that arithmetic and blocks compile to. It runs on a machine with one register, the
// accumulator, and has no backward jump, so a run always ends.
#ifndef ACTLI_CODE_H
#define ACTLI_CODE_H

#include "actli_arithmetic.h"

#include <actionctl/moveset.h>

/// Results that wait while another part of an expression is worked out.
enum { ACTLI_MAX_TEMPORARIES = 32 };

/// Where an instruction's operand is. The last two become ACTLI_IN_CONTROLLER in the layout.
typedef enum actli_space {
    ACTLI_IN_CODE, ///< The instruction's own `constant`.
    ACTLI_IN_CONTROLLER,
    ACTLI_IN_OUTPUT,
    ACTLI_IN_TEMPORARIES,
    ACTLI_IN_NUMBERS,
    ACTLI_IN_LOCALS, ///< Of the base layer. Those of layer n are ACTLI_IN_LOCALS + n.
} actli_space;

/// The values below ACTLI_FUNCTION_COUNT are those of actli_function. They apply it to the
/// accumulator and the operand; a third argument is the temporary after the operand.
typedef enum actli_opcode {
    // Each of these gives the accumulator a value. A truth value is 1 or 0.
    ACTLI_OP_LOAD = ACTLI_FUNCTION_COUNT,
    ACTLI_OP_BUILT_IN,   ///< The built-in number `index`.
    ACTLI_OP_HELD_TICKS, ///< The button timer `index`.
    ACTLI_OP_PARAM,      ///< The moveset's parameter `index`, with modifiers.
    ACTLI_OP_OWN_PARAM,  ///< The action's own parameter `index`, with modifiers.
    ACTLI_OP_FACING,
    ACTLI_OP_FRAME,
    ACTLI_OP_PHASE_FRAME,
    ACTLI_OP_PAYLOAD,
    ACTLI_OP_STEER,   ///< At the speed in the operand.
    ACTLI_OP_TEST,    ///< Whether the condition at `data` holds.
    ACTLI_OP_COMPARE, ///< With the operand, by the actli_comparison `index`.
    ACTLI_OP_NOT,

    ACTLI_OP_KEEP, ///< Stores the accumulator in the operand, which is a temporary.
    ACTLI_OP_JUMP, ///< To the instruction `index`.
    ACTLI_OP_JUMP_IF,
    ACTLI_OP_JUMP_UNLESS,
    ACTLI_OP_END,

    // Each of these has an actli_statement at `data`, and is skipped if its value is not finite.
    ACTLI_OP_SET, ///< The operand.
    ACTLI_OP_SET_RESOURCE,
    ACTLI_OP_SET_FACING,
    ACTLI_OP_EMIT, ///< Its vector is the operand and the temporary after it.
    ACTLI_OP_REQUEST,

    ACTLI_OP_SET_FLAG, ///< The bool at byte `index` of the output.
    ACTLI_OP_SET_FACT,
    ACTLI_OP_FORGET,
    ACTLI_OP_FINISH,
} actli_opcode;

/// What a statement needs in order to warn, once for each character, that it was skipped.
typedef struct actli_statement {
    const char *name; ///< Of the event, for `emit`.
    const char *warning;
    int32_t id, line;
} actli_statement;

typedef struct actli_instruction {
    uint8_t opcode;  ///< An actli_opcode.
    uint8_t space;   ///< An actli_space.
    uint32_t offset; ///< Of the operand in its space, in bytes.
    float constant;
    int32_t index;
    const void *data;
} actli_instruction;

#endif
