// What hitboxes and projectiles do to the level: they break what is breakable, and bounce off
// hazards.
#include "combat_system.h"

#include <math.h>

enum { MAX_GATHERED = 64 };

/// A box that reaches less than this many metres into a shape only grazes it.
static const float graze = 0.01F;

typedef struct shape_search {
    actl_stage *stage;
    actl_actor attacker;
    actl_bounds box;
    bool breaks; ///< It breaks what it finds.
    bool found_hazard;
} shape_search;

/// `object` is the index of the broken one in this room, or -1.
static void announce_break(const shape_search *search, const actl_shape *found, const char *name,
                           int32_t object) {
    const actl_event event = {
        .type = ACTL_EVENT_BREAK,
        .actor = search->attacker,
        .name = name,
        .other = (uint32_t)(object + 1),
        .vector = {(found->bounds.min.x + found->bounds.max.x) / 2,
                   (found->bounds.min.y + found->bounds.max.y) / 2},
    };
    actl_events_push(actli_stage_event_buffer(search->stage), &event);
}

static void break_shape(const shape_search *search, const actl_shape *found,
                        const actl_level_shape *shape) {
    const int32_t object = shape->object;
    const char *name = object >= 0 ? actl_stage_object_at(search->stage, (size_t)object)->name : "";
    if (actl_stage_remove_shape(search->stage, found->tag) == ACTL_OK) {
        announce_break(search, found, name, object);
    }
}

/// Breaks those of the shapes that are a neighbouring room's.
static void break_beyond_edges(const shape_search *search, const actl_shape *found, size_t count) {
    actli_border_origin origins[MAX_GATHERED];
    bool hit[MAX_GATHERED];
    for (size_t i = 0; i < count; i++) {
        hit[i] = actli_find_border_origin(search->stage, found[i].tag, &origins[i]) &&
                 actl_shape_overlaps(&found[i], search->box);
    }
    for (size_t i = 0; i < count; i++) {
        const char *name = hit[i] ? actli_break_beyond_edge(search->stage, origins[i]) : NULL;
        if (name != NULL) {
            announce_break(search, &found[i], name, -1);
        }
    }
}

/// Sorts shapes by their ids, so that events come in the same order on either back end.
static void sort_by_id(actl_shape *shapes, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const actl_shape moved = shapes[i];
        size_t at = i;
        for (; at > 0 && shapes[at - 1].id > moved.id; at--) {
            shapes[at] = shapes[at - 1];
        }
        shapes[at] = moved;
    }
}

/// Visits the shapes in `area`. Returns false, having done nothing, if there are too many.
static bool search_few(shape_search *search, actl_bounds area) {
    actl_shape found[MAX_GATHERED];
    const size_t count =
        actl_world_gather(actl_stage_world(search->stage), area, found, MAX_GATHERED);
    if (count > MAX_GATHERED) {
        return false;
    }
    sort_by_id(found, count);
    for (size_t i = 0; i < count; i++) {
        const actl_level_shape *shape = actl_stage_shape(search->stage, found[i].tag);
        if (shape == NULL || !actl_shape_overlaps(&found[i], search->box)) {
            continue;
        }
        search->found_hazard |= shape->role == ACTL_ROLE_HAZARD;
        if (search->breaks && shape->breakable) {
            break_shape(search, &found[i], shape);
        }
    }
    if (search->breaks) {
        break_beyond_edges(search, found, count);
    }
    return true;
}

/// An area with too many shapes is searched in halves, so that a box of any size finds them all.
static void search_area(shape_search *search, actl_bounds area) {
    const float least_metres = 0.5F;
    if (search_few(search, area)) {
        return;
    }
    const actl_vec2 size = {area.max.x - area.min.x, area.max.y - area.min.y};
    actl_bounds first = area;
    actl_bounds second = area;
    if (fmaxf(size.x, size.y) < least_metres) {
        actli_stage_warn_of_limit(search->stage, search->attacker, "combat",
                                  "too many shapes are in one place");
        return;
    }
    if (size.x > size.y) {
        first.max.x = second.min.x = area.min.x + size.x / 2;
    } else {
        first.max.y = second.min.y = area.min.y + size.y / 2;
    }
    search_area(search, first);
    search_area(search, second);
}

/// Returns whether the box overlaps a hazard.
static bool search_box(actl_stage *stage, actl_actor attacker, actl_bounds box, bool breaks) {
    const float most = ACTL_MAX_COORDINATE;
    const float in_x = fminf(graze, (box.max.x - box.min.x) / 4);
    const float in_y = fminf(graze, (box.max.y - box.min.y) / 4);
    shape_search search = {stage,
                           attacker,
                           {{fmaxf(box.min.x + in_x, -most), fmaxf(box.min.y + in_y, -most)},
                            {fminf(box.max.x - in_x, most), fminf(box.max.y - in_y, most)}},
                           breaks,
                           false};
    search_area(&search, search.box);
    return search.found_hazard;
}

void actli_break_in_box(actl_stage *stage, actl_actor attacker, actl_bounds box) {
    if (actli_stage_has_breakables(stage)) {
        (void)search_box(stage, attacker, box, true);
    }
}

void actli_bounce_off_hazards(actli_combat *combat, actl_stage *stage, uint32_t slot,
                              const actl_fighter *fighter) {
    actli_combat_state *state = &combat->states[slot];
    const uint32_t last = state->bounced_swing;
    state->bounced_swing = 0;
    for (size_t i = 0; i < fighter->hitbox_count; i++) {
        const actl_hitbox *hitbox = &fighter->hitboxes[i];
        const uint32_t swing = hitbox->swing + 1U;
        if (!hitbox->bounces || swing == state->bounced_swing) {
            continue;
        }
        if (swing == last) {
            state->bounced_swing = swing;
        } else if (search_box(stage, fighter->id, actl_hitbox_bounds(hitbox, fighter->position),
                              false)) {
            state->bounced_swing = swing;
            actl_strike(actli_stage_moveset(stage, slot), actli_stage_controller(stage, slot));
        }
    }
}
