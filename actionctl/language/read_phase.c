// Reads a phase, and the blocks and frame data that an action may have as well.
#include "language/document.h"

static actl_vec2 read_pair(actli_document *document) {
    const size_t errors = document->source.error_count;
    const float x = actli_read_number(document);
    return (actl_vec2){x, errors == document->source.error_count ? actli_read_number(document) : 0};
}

/// Reads a hitbox, or a hurtbox, which has only its first two fields.
static actl_hitbox read_box(actli_document *document, bool hits) {
    enum { OFFSET, SIZE, KNOCKBACK, DAMAGE, STOP_TICKS };
    static const actli_fields kinds[] = {
        {.what = "a field of a hurtbox", .words = "offset size"},
        {.what = "a field of a hitbox",
         .words = "offset size knockback damage stop_ticks bounces"}};
    const char *at = document->lexer.token.at;
    const size_t errors = document->source.error_count;
    actli_fields fields = kinds[hits];
    actl_hitbox box = {0};
    if (!actli_open_fields(document, &fields)) {
        return box;
    }
    for (int32_t field; (field = actli_next_field(document, &fields)) >= 0;) {
        if (field == OFFSET) {
            box.offset = read_pair(document);
        } else if (field == SIZE) {
            box.size = read_pair(document);
        } else if (field == KNOCKBACK) {
            box.knockback = read_pair(document);
        } else if (field == DAMAGE) {
            box.damage = actli_read_number(document);
        } else if (field == STOP_TICKS) {
            const int32_t ticks = actli_read_whole(document, "a count of ticks", 0, ACTL_MAX_TICKS);
            box.stop_ticks = (uint16_t)(ticks == ACTL_ZERO ? 0 : ticks);
        } else {
            box.bounces = true;
        }
    }
    if (errors == document->source.error_count && (box.size.x <= 0 || box.size.y <= 0)) {
        actli_error(&document->source, at, "a %s needs a width and a height, as in 'size 1 0.5'",
                    hits ? "hitbox" : "hurtbox");
    }
    return errors == document->source.error_count ? box : (actl_hitbox){0};
}

static actl_guard read_guard(actli_lexer *lexer) {
    static const char words[] = "none front all";
    const int32_t id = actli_word_id(lexer->token, words);
    if (id < 0) {
        actli_expected_word(lexer, "'front', 'all' or 'none'", words);
        return ACTL_GUARD_NONE;
    }
    actli_advance(lexer);
    return (actl_guard)(ACTL_GUARD_NONE + id);
}

void actli_read_content(actli_document *document, actli_content *content, int32_t field) {
    actl_block_desc *const blocks[] = {&content->blocks.enter, &content->blocks.update,
                                       &content->blocks.exit};
    actl_frame_desc *frame = &content->frame;
    if (field <= ACTLI_FIELD_EXIT) {
        *blocks[field] = actli_read_block(document);
    } else if (field == ACTLI_FIELD_HITBOX) {
        const actl_hitbox box = read_box(document, true);
        if (box.size.x > 0 && ACTLI_APPEND(&document->arena, &content->hitboxes, box)) {
            frame->hitboxes = content->hitboxes.items;
            frame->hitbox_count = content->hitboxes.count;
        }
    } else if (field == ACTLI_FIELD_HURTBOX) {
        const actl_hitbox box = read_box(document, false);
        frame->hurtbox = actli_arena_copy(&document->arena, &(actl_hurtbox){box.offset, box.size},
                                          1, sizeof(actl_hurtbox));
    } else if (field == ACTLI_FIELD_GUARD) {
        frame->guard = read_guard(&document->lexer);
    } else {
        frame->pose = actli_read_name(document, "a pose's name");
    }
}

actl_phase_desc actli_read_phase(actli_document *document) {
    enum { TICKS = ACTLI_CONTENT_FIELDS, PRIORITY, TAGS, DO, NEW_SWING };
    actl_phase_desc phase = {0};
    if (document->lexer.token.kind == ACTLI_TOKEN_STRING) {
        phase.name = actli_expect_string(&document->lexer, "a phase's name");
    } else if (!actli_is(&document->lexer, "{")) {
        phase.name = actli_read_name(document, "a phase's name or '{'");
    }
    actli_fields fields = {.what = "a field of a phase",
                           .words = ACTLI_CONTENT_WORDS " ticks priority tags do new_swing",
                           .owner = phase.name,
                           .repeatable = 1U << ACTLI_FIELD_HITBOX};
    if (!actli_open_fields(document, &fields)) {
        phase.ticks = 1; // So that its lack of ticks is not reported as well.
        return phase;
    }
    actli_content content = {0};
    for (int32_t field; (field = actli_next_field(document, &fields)) >= 0;) {
        if (field == TICKS) {
            actli_read_ticks(document, &phase.ticks, &phase.ticks_param);
        } else if (field == PRIORITY) {
            phase.priority = actli_read_priority(document);
        } else if (field == TAGS) {
            phase.tags = actli_read_names(document, "a tag's name");
        } else if (field == DO) {
            phase.behaviour = actli_read_name(document, "a behaviour's name");
        } else if (field == NEW_SWING) {
            phase.new_swing = true;
        } else {
            actli_read_content(document, &content, field);
        }
    }
    phase.blocks = content.blocks;
    phase.frame = content.frame;
    if (phase.frame.hitbox_count) {
        phase.hitbox = *phase.frame.hitboxes++;
        phase.frame.hitbox_count--;
    }
    return phase;
}
