// Decides where each part of a controller lies, and hashes what a controller depends on.
#include "controller/memory.h"
#include "moveset/builder.h"

static uint32_t reserve(actli_layout *layout, size_t count, size_t size) {
    const uint32_t offset = layout->size;
    layout->size += (uint32_t)(count * size);
    return offset;
}

/// Copies the code into the moveset, and gives each operand its final place.
static void place_code(actli_builder *builder) {
    actl_moveset *moveset = builder->moveset;
    actli_instruction *code = ACTLI_NEW(builder, builder->code.count, actli_instruction);
    for (size_t i = 0; i < builder->code.count; i++) {
        actli_instruction *instruction = &code[i];
        *instruction = builder->code.items[i];
        if (instruction->space == ACTLI_IN_CODE) {
            instruction->offset =
                (uint32_t)(i * sizeof *code + offsetof(actli_instruction, constant));
        } else if (instruction->space >= ACTLI_IN_NUMBERS) {
            instruction->offset +=
                instruction->space == ACTLI_IN_NUMBERS
                    ? moveset->layout.numbers
                    : moveset->layers[instruction->space - ACTLI_IN_LOCALS].locals_offset;
            instruction->space = ACTLI_IN_CONTROLLER;
        }
    }
    moveset->code = code;
}

static uint64_t hash_integer(uint64_t hash, int64_t value) {
    return actli_hash_word(hash, (uint64_t)value);
}

static uint64_t hash_name(uint64_t hash, const char *name) {
    return name ? actli_hash_text(hash, name) : hash_integer(hash, 0);
}

uint64_t actli_hash_condition(uint64_t hash, const actli_condition *condition) {
    const uint64_t words[] = {condition->mask, condition->want, condition->later_mask,
                              condition->later_want, condition->later_word};
    for (size_t i = 0; i < ACTLI_COUNT(words); i++) {
        hash = actli_hash_word(hash, words[i]);
    }
    return hash_integer(hash, condition->rest);
}

static uint64_t hash_phase(const actl_moveset *moveset, uint64_t hash, const actli_phase *phase) {
    for (int32_t word = 0; phase->tags && word < moveset->fact_words; word++) {
        hash = hash_integer(hash, (int64_t)phase->tags[word]);
    }
    return hash_integer(hash_name(hash, phase->behaviour->desc->name), phase->priority);
}

static uint64_t hash_action(const actl_moveset *moveset, uint64_t hash,
                            const actli_action *action) {
    const int32_t integers[] = {action->layer, action->signal, action->cooldown_slot,
                                action->priority};
    for (size_t i = 0; i < ACTLI_COUNT(integers); i++) {
        hash = hash_integer(hash, integers[i]);
    }
    hash = hash_name(hash_name(hash, action->name), action->behaviour->desc->name);
    for (int32_t i = 0; i < action->local_count; i++) {
        hash = hash_name(hash, action->locals[i].name);
    }
    for (int32_t i = 0; i < action->cost_count; i++) {
        const actli_cost *cost = &action->costs[i];
        hash = actli_hash_double(actli_hash_double(hash_integer(hash, cost->resource), cost->first),
                                 cost->per_tick);
    }
    hash = actli_hash_condition(actli_hash_condition(hash, &action->when), &action->keep_while);
    for (int32_t i = 0; i < action->phase_count; i++) {
        hash = hash_phase(moveset, hash, &action->phases[i]);
    }
    return actli_hash_condition(hash, &action->restart);
}

static uint32_t hash_layout(const actli_builder *builder) {
    const actl_moveset *moveset = builder->moveset;
    uint64_t hash =
        hash_integer(hash_integer(ACTLI_HASH_SEED, moveset->layout.size), builder->bit_count);
    for (size_t i = 0; i < builder->actions.count; i++) {
        hash = hash_action(moveset, hash, &moveset->actions[i]);
    }
    for (size_t i = 0; i < builder->compiler.branches.count; i++) {
        const actli_branch *branch = &moveset->branches[i];
        hash = hash_integer(hash_integer(hash_integer(hash, branch->atom), branch->if_true),
                            branch->if_false);
    }
    for (size_t i = 0; i < moveset->facts.count; i++) {
        hash = hash_integer(hash_name(hash, moveset->facts.items[i].name),
                            moveset->facts.items[i].kind);
    }
    for (size_t i = 0; i < moveset->atoms.count; i++) {
        hash = hash_integer(hash_integer(hash, moveset->atoms.items[i].kind),
                            moveset->atoms.items[i].index);
    }
    for (size_t i = 0; i < moveset->numbers.count; i++) {
        hash = hash_name(hash, moveset->numbers.items[i].name);
    }
    for (size_t i = 0; i < moveset->histories.count; i++) {
        hash = hash_name(hash, moveset->histories.items[i].name);
    }
    for (size_t i = 0; i < moveset->timers.count; i++) {
        hash = hash_name(hash, moveset->timers.items[i].name);
    }
    hash = hash_integer(hash, moveset->statement_count);
    // Never zero, so that zeroed memory is no controller.
    return (uint32_t)(hash ^ hash >> 32U) | 1U;
}

void actli_lay_out(actli_builder *builder) {
    actl_moveset *moveset = builder->moveset;
    moveset->branches = actli_check_memory(
        builder, actli_arena_copy(builder->arena, builder->compiler.branches.items,
                                  builder->compiler.branches.count, sizeof(actli_branch)));
    moveset->fact_words = (builder->bit_count + 63) / 64;

    const size_t words = (size_t)moveset->fact_words;
    uint64_t *tag_bits = ACTLI_NEW(builder, words, uint64_t);
    for (size_t i = 0; i < moveset->facts.count; i++) {
        if (moveset->facts.items[i].kind == ACTLI_FACT_TAG) {
            actli_put_bit(tag_bits, moveset->facts.items[i].bit, true);
        }
    }
    moveset->tag_bits = tag_bits;

    // From the widest alignment to the narrowest, so that there are no gaps.
    actli_layout *layout = &moveset->layout;
    layout->size = sizeof(actl_controller);
    reserve(layout, (size_t)moveset->layer_count, sizeof(actli_run_state));
    layout->facts = reserve(layout, words, sizeof(uint64_t));
    layout->plain_facts = reserve(layout, words, sizeof(uint64_t));
    layout->requests = reserve(layout, moveset->signals.count, sizeof(actli_request));
    layout->overlay = reserve(layout, moveset->layer_count > 1, sizeof(actli_layer_velocity));
    layout->numbers = reserve(layout, moveset->numbers.count, sizeof(float));
    layout->timers = reserve(layout, moveset->timers.count, sizeof(actli_timer));
    for (int32_t i = 0; i < moveset->layer_count; i++) {
        actli_layer *layer = &moveset->layers[i];
        layer->locals_offset = reserve(layout, layer->local_count, sizeof(actl_local));
    }
    for (size_t i = 0; i < builder->actions.count; i++) {
        actli_action *action = &moveset->actions[i];
        action->locals_offset = moveset->layers[action->layer].locals_offset;
    }
    layout->ages = reserve(layout, moveset->histories.count, sizeof(uint16_t));
    layout->cooldowns = reserve(layout, (size_t)moveset->cooldown_count, sizeof(uint16_t));
    layout->disabled = reserve(layout, (builder->actions.count + 7) / 8, 1);
    layout->waiting = reserve(layout, (builder->actions.count + 7) / 8, 1);
    layout->warned = reserve(layout, ((size_t)moveset->statement_count + 7) / 8, 1);
    layout->size = (layout->size + 7U) & ~7U;
    layout->hash = hash_layout(builder);
    place_code(builder);
}
