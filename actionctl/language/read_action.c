// Reads an action's fields.
#include "language/document.h"

static const char action_words[] =
    ACTLI_CONTENT_WORDS " priority layer when while restart on ticks buffer cooldown "
                        "cost tags do phase param local clear";
enum action_field {
    PRIORITY = ACTLI_CONTENT_FIELDS,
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
    LOCAL,
    CLEAR,
};

typedef struct action_draft {
    actl_action_desc desc;
    ACTLI_ARRAY(actl_phase_desc) phases;
    ACTLI_ARRAY(actl_cost_desc) costs;
    actli_param_list params;
    actli_name_list locals;
    actli_content content;
} action_draft;

/// `cost RESOURCE [AMOUNT] [per_tick AMOUNT]`.
static void read_cost(actli_document *document, action_draft *action) {
    actli_lexer *lexer = &document->lexer;
    const size_t errors = document->source.error_count;
    actl_cost_desc cost = {.resource = actli_read_name(document, "a resource's name")};
    const char *at = lexer->token.at;
    const bool on_entry = lexer->token.kind == ACTLI_TOKEN_NUMBER;
    cost.entry = on_entry ? actli_read_number(document) : 0;
    const bool on_ticks = actli_accept(lexer, "per_tick");
    cost.per_tick = on_ticks ? actli_read_number(document) : 0;
    if ((on_entry || on_ticks) && cost.entry == 0 && cost.per_tick == 0 &&
        errors == document->source.error_count) {
        actli_error(&document->source, at,
                    "a cost cannot be 0: leave it out, or write 'clear cost' for an inherited one");
    }
    if (cost.resource) {
        ACTLI_APPEND(&document->arena, &action->costs, cost);
    }
}

static const char *read_signal(actli_document *document) {
    const bool is_call = actli_token_is(actli_peek(&document->lexer, 1), "(");
    return is_call ? actli_read_condition(document) : actli_read_name(document, "a signal's name");
}

static void read_locals(actli_document *document, action_draft *action) {
    actli_extend_names(document, &action->locals, "a local's name");
    if (actli_is(&document->lexer, "=")) {
        actli_error(&document->source, document->lexer.token.at,
                    "a local starts at 0: give it another value in 'enter'");
    }
}

static void clear_ticks(int32_t *ticks, const char **param) {
    *ticks = ACTL_ZERO;
    *param = "";
}

/// False for a field that has no empty value.
static bool clear_field(action_draft *draft, int32_t field) {
    static const actl_hitbox no_hitboxes[1];
    static const actl_hurtbox no_hurtbox;
    static const actl_phase_desc no_phases[1];
    static const actl_param no_params[1];
    actl_action_desc *action = &draft->desc;
    actli_content *content = &draft->content;
    const char **const texts[CLEAR] = {[ACTLI_FIELD_ENTER] = &content->blocks.enter.text,
                                       [ACTLI_FIELD_UPDATE] = &content->blocks.update.text,
                                       [ACTLI_FIELD_EXIT] = &content->blocks.exit.text,
                                       [ACTLI_FIELD_POSE] = &content->frame.pose,
                                       [LOCAL] = &action->locals,
                                       [WHEN] = &action->when,
                                       [WHILE] = &action->keep_while,
                                       [RESTART] = &action->restart,
                                       [ON] = &action->on,
                                       [COST] = &action->cost,
                                       [TAGS] = &action->tags,
                                       [DO] = &action->behaviour};
    if (field == TICKS) {
        clear_ticks(&action->ticks, &action->ticks_param);
    } else if (field == BUFFER) {
        clear_ticks(&action->buffer, &action->buffer_param);
    } else if (field == COOLDOWN) {
        clear_ticks(&action->cooldown, &action->cooldown_param);
    } else if (field == ACTLI_FIELD_HITBOX) {
        content->frame.hitboxes = no_hitboxes;
        content->frame.hitbox_count = 0;
    } else if (field == ACTLI_FIELD_HURTBOX) {
        content->frame.hurtbox = &no_hurtbox;
    } else if (field == ACTLI_FIELD_GUARD) {
        content->frame.guard = ACTL_GUARD_NONE;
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

static void read_clear(actli_document *document, actli_fields *fields, action_draft *action) {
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
                       int32_t field) {
    actl_action_desc *desc = &action->desc;
    switch (field) {
    case PRIORITY:
        desc->priority = actli_read_priority(document);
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
        desc->on = read_signal(document);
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
        read_cost(document, action);
        break;
    case TAGS:
        desc->tags = actli_read_names(document, "a tag's name");
        break;
    case DO:
        desc->behaviour = actli_read_name(document, "a behaviour's name");
        break;
    case PHASE: {
        const actl_phase_desc phase = actli_read_phase(document);
        ACTLI_APPEND(&document->arena, &action->phases, phase);
        break;
    }
    case PARAM:
        actli_read_param(document, &action->params);
        break;
    case CLEAR:
        read_clear(document, fields, action);
        break;
    case LOCAL:
        read_locals(document, action);
        break;
    default:
        actli_read_content(document, &action->content, field);
        break;
    }
}

/// Puts what repeated fields have gathered into the descriptor. An empty list leaves it as cleared.
static void complete(actli_document *document, action_draft *action) {
    actl_action_desc *desc = &action->desc;
    desc->blocks = action->content.blocks;
    desc->frame = action->content.frame;
    if (action->phases.count) {
        desc->phases = action->phases.items;
        desc->phase_count = action->phases.count;
    }
    if (action->params.count) {
        desc->params = action->params.items;
        desc->param_count = action->params.count;
    }
    if (action->locals.count) {
        desc->locals = actli_join_names(document, &action->locals);
    }
    if (action->costs.count) {
        desc->cost = action->costs.items[0].resource;
        desc->entry_cost = action->costs.items[0].entry;
        desc->tick_cost = action->costs.items[0].per_tick;
        desc->more_costs = action->costs.items + 1;
        desc->more_cost_count = action->costs.count - 1;
    }
}

void actli_read_action(actli_document *document, actli_draft *draft, actl_action_kind kind) {
    action_draft action = {.desc = {.kind = kind}};
    action.desc.name = actli_read_name(document, "an action's name");
    actli_fields fields = {.what = "a field of an action",
                           .words = action_words,
                           .owner = action.desc.name,
                           .repeatable = 1U << PHASE | 1U << PARAM | 1U << COST | 1U << LOCAL |
                                         1U << ACTLI_FIELD_HITBOX | 1U << CLEAR};
    if (!action.desc.name || !actli_open_fields(document, &fields)) {
        draft->whole = false;
        return;
    }
    for (int32_t field; (field = actli_next_field(document, &fields)) >= 0;) {
        read_field(document, &fields, &action, field);
    }
    complete(document, &action);
    if (draft->actions.count == ACTL_MAX_ACTIONS) {
        actli_fatal(&document->source, ACTL_ERROR_CAPACITY,
                    actli_origin_of(document, action.desc.name),
                    "a moveset may have at most %d actions", ACTL_MAX_ACTIONS);
    }
    (void)ACTLI_APPEND(&document->arena, &draft->actions, action.desc);
}
