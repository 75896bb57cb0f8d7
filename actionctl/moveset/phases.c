// Compiles an action's phases: their lengths, tags and frame data.
#include "controller/finite.h"
#include "moveset/builder.h"

static const actli_ticks endless = {INT32_MAX, ACTLI_NONE};

static const uint64_t *compile_tags(actli_builder *builder, const char *own, const char *phase) {
    if (!own && !phase) {
        return NULL;
    }
    uint64_t *tags = ACTLI_NEW(builder, ACTLI_MAX_FACT_WORDS, uint64_t);
    const char *lists[] = {own, phase};
    for (size_t i = 0; i < ACTLI_COUNT(lists); i++) {
        for (const char *name; (name = actli_next_name(builder, &lists[i]));) {
            const int32_t fact = actl_find_fact(builder->moveset, name);
            if (fact >= 0 && builder->moveset->facts.items[fact].kind == ACTLI_FACT_TAG) {
                actli_put_bit(tags, builder->moveset->facts.items[fact].bit, true);
            }
        }
    }
    builder->moveset->has_tags = true;
    return tags;
}

static void check_hitbox(actli_builder *builder, const actl_action_desc *desc, const char *at,
                         const actl_hitbox *box) {
    if (!actli_all_finite(box, offsetof(actl_hitbox, stop_ticks) / sizeof(float)) ||
        !(box->size.x > 0 && box->size.y > 0) || box->stop_ticks > ACTL_MAX_TICKS) {
        actli_build_error(
            builder, actli_action_field(desc, "hitbox"), at,
            "it needs finite numbers, a width and a height above 0, and a stop of at most %d ticks",
            ACTL_MAX_TICKS);
    }
}

/// `at` is the name of the phase, or NULL for the action.
static void check_frame(actli_builder *builder, const actl_action_desc *desc, const char *at,
                        const actl_frame_desc *frame) {
    for (size_t i = 0; i < frame->hitbox_count; i++) {
        check_hitbox(builder, desc, at, &frame->hitboxes[i]);
    }
    const actl_hurtbox *hurtbox = frame->hurtbox;
    if (hurtbox && !(actli_all_finite(hurtbox, sizeof *hurtbox / sizeof(float)) &&
                     hurtbox->size.x > 0 && hurtbox->size.y > 0)) {
        actli_build_error(builder, actli_action_field(desc, "hurtbox"), at,
                          "it needs finite numbers, and a width and a height above 0");
    }
    if ((uint32_t)frame->guard > ACTL_GUARD_ALL) {
        actli_build_error(builder, actli_action_field(desc, "guard"), at,
                          "it is not none, front or all");
    }
    if (frame->pose) {
        actli_check_name(builder, (actli_place){.kind = "pose", .name = frame->pose});
    }
}

static void compile_frame(actli_builder *builder, const actl_action_desc *desc,
                          const actl_phase_desc *own, actli_phase *phase) {
    const bool has_first = own->hitbox.size.x != 0 || own->hitbox.size.y != 0;
    if (has_first) {
        check_hitbox(builder, desc, own->name, &own->hitbox);
    }
    check_frame(builder, desc, own->name, &own->frame);

    const actl_frame_desc lists[] = {
        desc->frame, {.hitboxes = &own->hitbox, .hitbox_count = has_first}, own->frame};
    const size_t count = desc->frame.hitbox_count + has_first + own->frame.hitbox_count;
    if (count > ACTL_MAX_LIVE_HITBOXES) {
        actli_over_limit(builder, "hitboxes in a phase", ACTL_MAX_LIVE_HITBOXES);
    }
    actl_hitbox *hitboxes = count ? ACTLI_NEW(builder, count, actl_hitbox) : NULL;
    for (size_t i = 0; hitboxes && i < ACTLI_COUNT(lists); i++) {
        for (size_t k = 0; k < lists[i].hitbox_count; k++) {
            hitboxes[phase->hitbox_count++] = lists[i].hitboxes[k];
        }
    }
    phase->hitboxes = hitboxes;
    phase->hurtbox = own->frame.hurtbox ? own->frame.hurtbox : desc->frame.hurtbox;
    phase->has_boxes = hitboxes || phase->hurtbox;
    phase->guard = own->frame.guard ? own->frame.guard : desc->frame.guard;
    phase->pose = own->frame.pose ? own->frame.pose : desc->frame.pose;
}

/// The length of an action or a phase, where 0 is for one that has no end.
static actli_ticks length_of(actli_builder *builder, actli_place place, int32_t ticks,
                             const char *param) {
    actli_ticks length = actli_compile_ticks(builder, place, ticks, param);
    if (param && !length.fixed) {
        actli_build_error(builder, place, param, "%s must be at least 1 tick", param);
        length.fixed = 1;
    }
    return length;
}

void actli_compile_phases(actli_builder *builder, const actl_action_desc *desc,
                          actli_action *action) {
    static const actl_phase_desc only = {0};
    const actl_phase_desc *descs = desc->phase_count ? desc->phases : &only;
    action->phase_count = desc->phase_count ? (int32_t)desc->phase_count : 1;
    action->reports_phases = desc->phase_count > 1 || descs[0].name;
    check_frame(builder, desc, NULL, &desc->frame);
    actli_phase *phases = ACTLI_NEW(builder, (size_t)action->phase_count, actli_phase);
    for (int32_t i = 0; i < action->phase_count; i++) {
        const actl_phase_desc *phase = &descs[i];
        const bool last = i == action->phase_count - 1;
        const actli_ticks ticks =
            length_of(builder, actli_action_field(desc, "phase"), phase->ticks, phase->ticks_param);
        if (!ticks.fixed && !last) {
            actli_build_error(builder, actli_action_field(desc, "phase"), phase->name,
                              "only the last phase may be without ticks");
        }
        if (ACTLI_FIND(descs, (size_t)i, phase->name) >= 0) {
            actli_build_error(builder, actli_action_field(desc, "phase"), phase->name,
                              "'%s' is declared twice", phase->name);
        }
        const int32_t own = phase->priority == ACTL_ZERO ? 0 : phase->priority;
        const int32_t priority = phase->priority ? own : action->priority;
        phases[i] = (actli_phase){.name = phase->name,
                                  .ticks = ticks.fixed ? ticks : endless,
                                  .priority = priority,
                                  .tags = compile_tags(builder, desc->tags, phase->tags),
                                  .new_swing = phase->new_swing};
        compile_frame(builder, desc, phase, &phases[i]);
    }
    const actli_ticks ticks =
        length_of(builder, actli_action_field(desc, "ticks"), desc->ticks, desc->ticks_param);
    action->ticks = endless;
    if (ticks.fixed) {
        // With a length of its own, an action stays in its last phase to the end.
        action->ticks = ticks;
        phases[action->phase_count - 1].ticks = endless;
    }
    action->phases = phases;
}
