// Reads an action's fields, with its phases and their hitboxes.
#include "language/document.h"

static const char action_words[] = "priority layer when while restart on ticks buffer cooldown "
                                   "cost tags do phase param clear";
enum action_field {
    PRIORITY,
    LAYER,
    WHEN,
    WHILE,
    RESTART,
    ON,
    TICKS,
    BUFFER,
    COOLDOWN,
    COST,
    TAGS,
    DO,
    PHASE,
    PARAM,
    CLEAR,
};

typedef struct action_draft {
    actl_action_desc desc;
    ACTLI_ARRAY(actl_phase_desc) phases;
    actli_param_list params;
} action_draft;

static int32_t read_priority(actli_document *document) {
    return actli_read_whole(document, "a priority", -INT32_MAX, INT32_MAX);
}

static actl_vec2 read_pair(actli_document *document) {
    const size_t errors = document->source.error_count;
    const float x = actli_read_number(document);
    return (actl_vec2){x, errors == document->source.error_count ? actli_read_number(document) : 0};
}

static void read_hitbox(actli_document *document, actl_hitbox *hitbox) {
    enum { OFFSET, SIZE, KNOCKBACK, DAMAGE };
    const char *at = document->lexer.token.at;
    const size_t errors = document->source.error_count;
    actli_fields fields = {.what = "a field of a hitbox",
                           .words = "offset size knockback damage stop_ticks"};
    if (!actli_open_fields(document, &fields)) {
        return;
    }
    for (int32_t field; (field = actli_next_field(document, &fields)) >= 0;) {
        if (field == OFFSET) {
            hitbox->offset = read_pair(document);
        } else if (field == SIZE) {
            hitbox->size = read_pair(document);
        } else if (field == KNOCKBACK) {
            hitbox->knockback = read_pair(document);
        } else if (field == DAMAGE) {
            hitbox->damage = actli_read_number(document);
        } else {
            const int32_t ticks = actli_read_whole(document, "a count of ticks", 0, ACTL_MAX_TICKS);
            hitbox->stop_ticks = (uint16_t)(ticks == ACTL_ZERO ? 0 : ticks);
        }
    }
    if (errors == document->source.error_count && (hitbox->size.x <= 0 || hitbox->size.y <= 0)) {
        actli_error(&document->source, at,
                    "a hitbox needs a width and a height, as in 'size 1 0.5'");
    }
}

static void read_phase(actli_document *document, action_draft *action) {
    enum { PHASE_TICKS, PHASE_PRIORITY, PHASE_TAGS };
    actl_phase_desc phase = {0};
    if (document->lexer.token.kind == ACTLI_TOKEN_STRING) {
        phase.name = actli_expect_string(&document->lexer, "a phase's name");
    } else if (!actli_is(&document->lexer, "{")) {
        phase.name = actli_read_name(document, "a phase's name or '{'");
    }
    actli_fields fields = {
        .what = "a field of a phase", .words = "ticks priority tags hitbox", .owner = phase.name};
    if (!actli_open_fields(document, &fields)) {
        return;
    }
    for (int32_t field; (field = actli_next_field(document, &fields)) >= 0;) {
        if (field == PHASE_TICKS) {
            actli_read_ticks(document, &phase.ticks, &phase.ticks_param);
        } else if (field == PHASE_PRIORITY) {
            phase.priority = read_priority(document);
        } else if (field == PHASE_TAGS) {
            phase.tags = actli_read_names(document, "a tag's name");
        } else {
            read_hitbox(document, &phase.hitbox);
        }
    }
    // Phases are replaced whole, so they have nothing inherited to clear.
    phase.ticks = phase.ticks == ACTL_ZERO ? 0 : phase.ticks;
    phase.ticks_param = phase.ticks_param && *phase.ticks_param ? phase.ticks_param : NULL;
    (void)ACTLI_APPEND(&document->arena, &action->phases, phase);
}

/// `cost RESOURCE [AMOUNT] [per_tick AMOUNT]`.
static void read_cost(actli_document *document, actl_action_desc *action) {
    actli_lexer *lexer = &document->lexer;
    const size_t errors = document->source.error_count;
    action->cost = actli_read_name(document, "a resource's name");
    const char *at = lexer->token.at;
    const bool on_entry = lexer->token.kind == ACTLI_TOKEN_NUMBER;
    action->entry_cost = on_entry ? actli_read_number(document) : 0;
    const bool on_ticks = actli_accept(lexer, "per_tick");
    action->tick_cost = on_ticks ? actli_read_number(document) : 0;
    if (!on_entry && !on_ticks) {
        action->entry_cost = 1;
    } else if (action->entry_cost == 0 && action->tick_cost == 0 &&
               errors == document->source.error_count) {
        actli_error(&document->source, at,
                    "a cost cannot be 0: leave it out, or write 'clear cost' for an inherited one");
    }
}

static void clear_ticks(int32_t *ticks, const char **param) {
    *ticks = ACTL_ZERO;
    *param = "";
}

/// False for a field that has no empty value.
static bool clear_field(actl_action_desc *action, int32_t field) {
    static const actl_phase_desc no_phases[1];
    static const actl_param no_params[1];
    const char **const texts[CLEAR] = {
        [WHEN] = &action->when,   [WHILE] = &action->keep_while, [RESTART] = &action->restart,
        [ON] = &action->on,       [COST] = &action->cost,        [TAGS] = &action->tags,
        [DO] = &action->behaviour};
    if (field == TICKS) {
        clear_ticks(&action->ticks, &action->ticks_param);
    } else if (field == BUFFER) {
        clear_ticks(&action->buffer, &action->buffer_param);
    } else if (field == COOLDOWN) {
        clear_ticks(&action->cooldown, &action->cooldown_param);
    } else if (field == PHASE) {
        action->phases = no_phases;
    } else if (field == PARAM) {
        action->params = no_params;
    } else if (field >= 0 && field < CLEAR && texts[field]) {
        *texts[field] = "";
    } else {
        return false;
    }
    return true;
}

static void read_clear(actli_document *document, actli_fields *fields, actl_action_desc *action) {
    actli_lexer *lexer = &document->lexer;
    do {
        const int32_t field = actli_word_id(lexer->token, action_words);
        if (!clear_field(action, field)) {
            actli_expected_word(lexer, "a field that can be cleared",
                                field < 0 ? action_words : "");
            if (field >= 0) {
                actli_advance(lexer);
            }
            return;
        }
        if (fields->seen & 1U << (uint32_t)field) {
            actli_error(&document->source, lexer->token.at, "'%.*s' is both given and cleared",
                        (int)lexer->token.length, lexer->token.at);
        }
        fields->seen |= 1U << (uint32_t)field;
        fields->repeatable &= ~(1U << (uint32_t)field);
        actli_advance(lexer);
    } while (actli_accept(lexer, ","));
}

static void read_field(actli_document *document, actli_fields *fields, action_draft *action,
                       enum action_field field) {
    actl_action_desc *desc = &action->desc;
    switch (field) {
    case PRIORITY:
        desc->priority = read_priority(document);
        break;
    case LAYER:
        desc->layer = actli_read_name(document, "a layer's name");
        break;
    case WHEN:
        desc->when = actli_read_condition(document);
        break;
    case WHILE:
        desc->keep_while = actli_read_condition(document);
        break;
    case RESTART:
        desc->restart = actli_read_condition(document);
        break;
    case ON:
        desc->on = actli_read_name(document, "a signal's name");
        break;
    case TICKS:
        actli_read_ticks(document, &desc->ticks, &desc->ticks_param);
        break;
    case BUFFER:
        actli_read_ticks(document, &desc->buffer, &desc->buffer_param);
        break;
    case COOLDOWN:
        actli_read_ticks(document, &desc->cooldown, &desc->cooldown_param);
        break;
    case COST:
        read_cost(document, desc);
        break;
    case TAGS:
        desc->tags = actli_read_names(document, "a tag's name");
        break;
    case DO:
        desc->behaviour = actli_read_name(document, "a behaviour's name");
        break;
    case PHASE:
        read_phase(document, action);
        break;
    case PARAM:
        actli_read_param(document, &action->params);
        break;
    case CLEAR:
        read_clear(document, fields, desc);
        break;
    }
}

void actli_read_action(actli_document *document, actli_draft *draft, actl_action_kind kind) {
    action_draft action = {.desc = {.kind = kind}};
    action.desc.name = actli_read_name(document, "an action's name");
    actli_fields fields = {.what = "a field of an action",
                           .words = action_words,
                           .owner = action.desc.name,
                           .repeatable = 1U << PHASE | 1U << PARAM | 1U << CLEAR};
    if (!action.desc.name || !actli_open_fields(document, &fields)) {
        draft->whole = false;
        return;
    }
    for (int32_t field; (field = actli_next_field(document, &fields)) >= 0;) {
        read_field(document, &fields, &action, (enum action_field)field);
    }
    if (action.phases.count) {
        action.desc.phases = action.phases.items;
        action.desc.phase_count = action.phases.count;
    }
    if (action.params.count) {
        action.desc.params = action.params.items;
        action.desc.param_count = action.params.count;
    }
    if (draft->actions.count == ACTL_MAX_ACTIONS) {
        actli_fatal(&document->source, ACTL_ERROR_CAPACITY,
                    actli_origin_of(document, action.desc.name),
                    "a moveset may have at most %d actions", ACTL_MAX_ACTIONS);
    }
    (void)ACTLI_APPEND(&document->arena, &draft->actions, action.desc);
}
