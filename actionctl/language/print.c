// A moveset's flattened descriptor as text.
#include "actli_text_buffer.h"
#include "moveset/build.h"
#include "text/scan.h"

#include <actionctl/language.h>
#include <stdio.h>
#include <string.h>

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
        if (token.at != end) {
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

static void put_hitbox(actli_text_buffer *out, const actl_hitbox *hitbox) {
    put(out, "\n      hitbox {");
    put_pair(out, " offset ", hitbox->offset);
    put_pair(out, " size ", hitbox->size);
    put_pair(out, " knockback ", hitbox->knockback);
    if (hitbox->damage != 0) {
        put_number(out, " damage ", hitbox->damage, " ");
    }
    put_ticks(out, " stop_ticks ", hitbox->stop_ticks, NULL, " ");
    put(out, "}\n    ");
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

static void put_phase(actli_text_buffer *out, const actl_phase_desc *phase,
                      int32_t action_priority) {
    const bool hits = phase->hitbox.size.x > 0 && phase->hitbox.size.y > 0;
    const char *after = hits ? "" : " ";
    put(out, "    phase ");
    if (given(phase->name)) {
        put_name_or_string(out, phase->name);
        put(out, " ");
    }
    put(out, "{");
    put_ticks(out, hits ? "\n      ticks " : " ticks ", phase->ticks, phase->ticks_param, after);
    if (phase->priority && phase->priority != action_priority) {
        put_whole(out, hits ? "\n      priority " : " priority ", phase->priority, after);
    }
    put_tokens(out, hits ? "\n      tags " : " tags ", phase->tags, ", ", after);
    if (hits) {
        put_hitbox(out, &phase->hitbox);
    }
    put(out, "}\n");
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

static void put_cost(actli_text_buffer *out, const actl_action_desc *action) {
    put_text(out, "    cost ", action->cost, "");
    if (action->entry_cost != 0) {
        put_number(out, " ", action->entry_cost, "");
    }
    if (action->tick_cost != 0) {
        put_number(out, " per_tick ", action->tick_cost, "");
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
    if (given(action->cost)) {
        put_cost(out, action);
    }
    put_tokens(out, "    tags ", action->tags, ", ", "\n");
    for (size_t i = 0; i < action->phase_count; i++) {
        put_phase(out, &action->phases[i], action->priority);
    }
    const bool own_callbacks = action->enter || action->update || action->exit;
    put_text(out, "    do ", own_callbacks ? action->name : action->behaviour, "\n");
    put_params(out, "    param ", action->params, action->param_count);
    put(out, "  }\n");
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
        put(&out, desc->rule_count ? "\n" : "");
        for (size_t i = 0; i < desc->rule_count; i++) {
            put_condition(&out, "  never ", desc->rules[i]);
        }
        put(&out, "}\n");
    }
    return actli_end_text(&out);
}
