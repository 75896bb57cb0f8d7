// A moveset's flattened descriptor as text.
#include "actli_text_buffer.h"
#include "moveset/build.h"
#include "text/scan.h"

#include <actionctl/language.h>
#include <stdio.h>
#include <string.h>

/// Levels of indentation, of two spaces each.
enum { ACTION_DEPTH = 2, PHASE_DEPTH = 3, MAX_INDENT = 16 };

static void put(actli_text_buffer *out, const char *text) {
    actli_append(out, text, strlen(text));
}

static bool given(const char *text) {
    return text && *text;
}

static void put_text(actli_text_buffer *out, const char *before, const char *text,
                     const char *after) {
    if (given(text)) {
        put(out, before);
        put(out, text);
        put(out, after);
    }
}

static void put_number(actli_text_buffer *out, const char *before, float value, const char *after) {
    char digits[ACTLI_NUMBER_SIZE];
    put_text(out, before, actli_format_float(value, digits), after);
}

static void put_whole(actli_text_buffer *out, const char *before, int32_t value,
                      const char *after) {
    char digits[16];
    snprintf(digits, sizeof digits, "%ld", value == ACTL_ZERO ? 0L : (long)value);
    put_text(out, before, digits, after);
}

static void put_ticks(actli_text_buffer *out, const char *before, int32_t ticks, const char *param,
                      const char *after) {
    if (given(param)) {
        put_text(out, before, param, after);
    } else if (ticks > 0) {
        put_whole(out, before, ticks, after);
    }
}

/// Token by token, which keeps a C string's comments and line breaks out of the layout.
static void put_tokens(actli_text_buffer *out, const char *before, const char *text,
                       const char *gap, const char *after) {
    text = text ? text : "";
    actli_source source = {.text = text, .length = strlen(text)};
    const char *end = NULL;
    for (actli_token token = actli_scan(&source, source.text); token.kind != ACTLI_TOKEN_END;
         token = actli_scan(&source, end)) {
        if (!end || token.at != end) {
            put(out, end ? gap : before);
        }
        actli_append(out, token.at, token.length);
        end = token.at + token.length;
    }
    put(out, end ? after : "");
}

static void put_condition(actli_text_buffer *out, const char *before, const char *condition) {
    put_tokens(out, before, condition, " ", "\n");
}

static void put_pair(actli_text_buffer *out, const char *before, actl_vec2 value) {
    if (value.x != 0 || value.y != 0) {
        put_number(out, before, value.x, " ");
        put_number(out, "", value.y, " ");
    }
}

static void put_params(actli_text_buffer *out, const char *before, const actl_param *params,
                       size_t count) {
    for (size_t i = 0; i < count; i++) {
        put_text(out, before, params[i].name, " = ");
        put_number(out, "", params[i].value, "\n");
    }
}

static void put_name_or_string(actli_text_buffer *out, const char *text) {
    const char *quote = actli_is_name(text) ? "" : "\"";
    put(out, quote);
    for (; *text; text++) {
        put(out, *text == '"' || *text == '\\' ? "\\" : "");
        put(out, (const char[]){*text, '\0'});
    }
    put(out, quote);
}

static void put_indent(actli_text_buffer *out, int32_t depth) {
    put(out, "\n");
    for (int32_t i = 0; i < depth && i < MAX_INDENT; i++) {
        put(out, "  ");
    }
}

/// Keeps the line breaks between tokens, and indents the lines by their braces.
static void put_block(actli_text_buffer *out, int32_t depth, const char *word, const char *text) {
    if (!given(text)) {
        return;
    }
    put_indent(out, depth++);
    put_text(out, "", word, " {");
    actli_source source = {.text = text, .length = strlen(text)};
    const char *end = text;
    for (actli_token token = actli_scan(&source, text);; token = actli_scan(&source, end)) {
        depth -= token.kind == ACTLI_TOKEN_END || actli_token_is(token, "}");
        if (actli_count_line_breaks(end, token.at) > 0) {
            put_indent(out, depth);
        } else if (token.at != end || end == text || token.kind == ACTLI_TOKEN_END) {
            put(out, " ");
        }
        if (token.kind == ACTLI_TOKEN_END) {
            break;
        }
        actli_append(out, token.at, token.length);
        depth += actli_token_is(token, "{");
        end = token.at + token.length;
    }
    put(out, "}");
}

static void put_box(actli_text_buffer *out, int32_t depth, const char *word,
                    const actl_hitbox *box) {
    put_indent(out, depth);
    put_text(out, "", word, " {");
    put_pair(out, " offset ", box->offset);
    put_pair(out, " size ", box->size);
    put_pair(out, " knockback ", box->knockback);
    if (box->damage != 0) {
        put_number(out, " damage ", box->damage, " ");
    }
    put_ticks(out, " stop_ticks ", box->stop_ticks, NULL, " ");
    put(out, box->bounces ? " bounces }" : "}");
}

/// Writes each field after a line break, and ends without one.
static void put_content(actli_text_buffer *out, int32_t depth, const actl_frame_desc *frame,
                        const actl_blocks_desc *blocks) {
    static const char *const guards[] = {"", "guard none", "guard front", "guard all"};
    for (size_t i = 0; i < frame->hitbox_count; i++) {
        put_box(out, depth, "hitbox", &frame->hitboxes[i]);
    }
    if (frame->hurtbox) {
        put_box(out, depth, "hurtbox",
                &(actl_hitbox){.offset = frame->hurtbox->offset, .size = frame->hurtbox->size});
    }
    if (frame->guard) {
        put_indent(out, depth);
        put(out, guards[frame->guard]);
    }
    if (frame->pose) {
        put_indent(out, depth);
        put_text(out, "pose ", frame->pose, "");
    }
    put_block(out, depth, "enter", blocks->enter.text);
    put_block(out, depth, "update", blocks->update.text);
    put_block(out, depth, "exit", blocks->exit.text);
}

static bool has_content(const actl_frame_desc *frame, const actl_blocks_desc *blocks) {
    actli_text_buffer measure = {0};
    put_content(&measure, 0, frame, blocks);
    return measure.size > 0;
}

/// A phase without boxes or blocks takes one line.
static void put_phase(actli_text_buffer *out, const actl_phase_desc *phase,
                      int32_t action_priority) {
    const bool hits = phase->hitbox.size.x > 0;
    const bool is_long = hits || has_content(&phase->frame, &phase->blocks);
    const char *after = is_long ? "" : " ";
    const char *indent = is_long ? "\n     " : "";
    put(out, "    phase ");
    if (given(phase->name)) {
        put_name_or_string(out, phase->name);
        put(out, " ");
    }
    put(out, "{");
    if (phase->ticks > 0 || phase->ticks_param) {
        put(out, indent);
        put_ticks(out, " ticks ", phase->ticks, phase->ticks_param, after);
    }
    if (phase->priority && phase->priority != action_priority) {
        put(out, indent);
        put_whole(out, " priority ", phase->priority, after);
    }
    put_tokens(out, is_long ? "\n      tags " : " tags ", phase->tags, ", ", after);
    put_text(out, is_long ? "\n      do " : " do ", phase->behaviour, after);
    put_text(out, indent, phase->new_swing ? " new_swing" : "", after);
    if (hits) {
        put_box(out, PHASE_DEPTH, "hitbox", &phase->hitbox);
    }
    put_content(out, PHASE_DEPTH, &phase->frame, &phase->blocks);
    put(out, is_long ? "\n    }\n" : "}\n");
}

/// An action's own C predicate is printed as a named one: NAME_holds, or if no fact can have that
/// name, holds_NUMBER.
static void put_predicate(actli_text_buffer *out, const char *before, const actl_moveset *moveset,
                          const actl_action_desc *action, const char *after) {
    char name[ACTLI_MAX_MOVESET_NAME + 2];
    snprintf(name, sizeof name, "%s_holds", action->name);
    long number = actl_find_action(moveset, action->name);
    while (strlen(name) > ACTLI_MAX_MOVESET_NAME || actl_find_fact(moveset, name) >= 0) {
        snprintf(name, sizeof name, "holds_%ld", number);
        number += ACTL_MAX_ACTIONS;
    }
    put_text(out, before, name, after);
}

static void put_precondition(actli_text_buffer *out, const actl_moveset *moveset,
                             const actl_action_desc *action) {
    if (!action->predicate) {
        put_condition(out, "    when ", action->when);
        return;
    }
    put_predicate(out, "    when ", moveset, action, "");
    put_tokens(out, " && (", action->when, " ", ")");
    put(out, "\n");
}

static void put_cost(actli_text_buffer *out, actl_cost_desc cost) {
    if (!given(cost.resource)) {
        return;
    }
    put_text(out, "    cost ", cost.resource, "");
    if (cost.entry != 0) {
        put_number(out, " ", cost.entry, "");
    }
    if (cost.per_tick != 0) {
        put_number(out, " per_tick ", cost.per_tick, "");
    }
    put(out, "\n");
}

static void put_action(actli_text_buffer *out, const actl_moveset *moveset,
                       const actl_action_desc *action) {
    put_text(out, action->kind == ACTL_ADHOC ? "\n  adhoc " : "\n  passive ", action->name, " {\n");
    if (action->layer && strcmp(action->layer, "base") != 0) {
        put_text(out, "    layer ", action->layer, "\n");
    }
    put_whole(out, "    priority ", action->priority, "\n");
    if (action->on && strcmp(action->on, action->name) != 0) {
        put_text(out, "    on ", action->on, "\n");
    }
    put_precondition(out, moveset, action);
    put_condition(out, "    while ", action->keep_while);
    put_condition(out, "    restart ", action->restart);
    put_ticks(out, "    ticks ", action->ticks, action->ticks_param, "\n");
    put_ticks(out, "    buffer ", action->buffer, action->buffer_param, "\n");
    put_ticks(out, "    cooldown ", action->cooldown, action->cooldown_param, "\n");
    put_cost(out, (actl_cost_desc){action->cost, action->entry_cost, action->tick_cost});
    for (size_t i = 0; i < action->more_cost_count; i++) {
        put_cost(out, action->more_costs[i]);
    }
    put_tokens(out, "    tags ", action->tags, ", ", "\n");
    for (size_t i = 0; i < action->phase_count; i++) {
        put_phase(out, &action->phases[i], action->priority);
    }
    const bool own_callbacks = action->enter || action->update || action->exit;
    put_text(out, "    do ", own_callbacks ? action->name : action->behaviour, "\n");
    put_params(out, "    param ", action->params, action->param_count);
    put_tokens(out, "    local ", action->locals, ", ", "\n");
    out->size--; // The content starts with a line break of its own, in place of the last one.
    put_content(out, ACTION_DEPTH, &action->frame, &action->blocks);
    put(out, "\n  }\n");
}

static void put_fact(actli_text_buffer *out, const actl_fact_desc *fact) {
    if (given(fact->means)) {
        put_text(out, "  fact ", fact->name, "");
        put_condition(out, " means ", fact->means);
    } else if (fact->tag || fact->predicate) {
        put_text(out, fact->tag ? "  tag " : "  predicate ", fact->name, "\n");
    } else {
        put_text(out, "  fact ", fact->name, fact->initial ? " = true" : "");
        put(out, fact->transient ? " transient\n" : "\n");
    }
}

static void put_resource(actli_text_buffer *out, const actl_resource_desc *resource) {
    put_text(out, "  resource ", resource->name, " { max ");
    if (given(resource->max_param)) {
        put_text(out, "", resource->max_param, " ");
    } else {
        put_number(out, "", resource->max, " ");
    }
    if (resource->has_start) {
        put_number(out, " start ", resource->start, " ");
    }
    if (resource->rate != 0) {
        put_number(out, " rate ", resource->rate, " ");
    }
    put_tokens(out, " refill ", resource->refill, " ", " ");
    put(out, "}\n");
}

static void put_modifier(actli_text_buffer *out, const actl_modifier_desc *modifier) {
    put_text(out, "  modify ", modifier->param, " {");
    put_tokens(out, " when ", modifier->when, " ", " ");
    if (!modifier->replace && modifier->scale != 0 && modifier->scale != 1) {
        put_number(out, " scale ", modifier->scale, " ");
    }
    if (modifier->replace || modifier->add != 0) {
        put_number(out, modifier->replace ? " set " : " add ", modifier->add, " ");
    }
    put(out, "}\n");
}

static void put_declarations(actli_text_buffer *out, const actl_moveset *moveset) {
    const actl_moveset_desc *desc = actl_moveset_describe(moveset);
    put_whole(out, "  tick_rate ", desc->tick_rate, desc->param_count ? "\n\n" : "\n");
    put_params(out, "  param ", desc->params, desc->param_count);
    put(out, desc->fact_count || desc->number_count ? "\n" : "");
    for (size_t i = 0; i < desc->fact_count; i++) {
        put_fact(out, &desc->facts[i]);
    }
    for (size_t i = 0; i < desc->action_count; i++) {
        if (desc->actions[i].predicate) {
            put_predicate(out, "  predicate ", moveset, &desc->actions[i], "\n");
        }
    }
    put_params(out, "  number ", desc->numbers, desc->number_count);
    put(out, desc->resource_count || desc->modifier_count ? "\n" : "");
    for (size_t i = 0; i < desc->resource_count; i++) {
        put_resource(out, &desc->resources[i]);
    }
    for (size_t i = 0; i < desc->modifier_count; i++) {
        put_modifier(out, &desc->modifiers[i]);
    }
}

size_t actl_moveset_print(const actl_moveset *moveset, char *buffer, size_t capacity) {
    actli_text_buffer out = {.capacity = capacity};
    out.data = buffer;
    if (moveset) {
        const actl_moveset_desc *desc = actl_moveset_describe(moveset);
        put_text(&out, "moveset ", desc->name && actli_is_name(desc->name) ? desc->name : "unnamed",
                 " {\n");
        put_declarations(&out, moveset);
        for (size_t i = 0; i < desc->action_count; i++) {
            put_action(&out, moveset, &desc->actions[i]);
        }
        put(&out, desc->rule_count || desc->assumption_count ? "\n" : "");
        for (size_t i = 0; i < desc->assumption_count; i++) {
            put_condition(&out, "  assume ", desc->assumptions[i]);
        }
        for (size_t i = 0; i < desc->rule_count; i++) {
            put_condition(&out, "  never ", desc->rules[i]);
        }
        put(&out, "}\n");
    }
    return actli_end_text(&out);
}
