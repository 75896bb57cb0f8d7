// Recovery from overlap. The nearest free place is flush with one face or with two, so all of
// those are tried: pushing out of one shape at a time would end up inside its neighbour.
#include "nearby.h"

enum { MAX_LINES = 96 };

typedef struct search {
    actli_nearby *nearby;
    actli_box box;
    double limit;
    bool with_crates, found;
    double cost;
    actli_vector move;
    size_t count;
    actli_face lines[MAX_LINES]; ///< Each holds the moves that bring the box flush with a face.
} search;

static void add_line(search *s, actli_vector normal, double gap) {
    if (fabs(gap) > s->limit) {
        return;
    }
    size_t farthest = 0;
    for (size_t i = 0; i < s->count; i++) {
        const actli_face *known = &s->lines[i];
        if (known->normal.x == normal.x && known->normal.y == normal.y && known->offset == -gap) {
            return;
        }
        farthest = fabs(known->offset) > fabs(s->lines[farthest].offset) ? i : farthest;
    }
    if (s->count < MAX_LINES) {
        s->lines[s->count++] = (actli_face){normal, -gap};
    } else if (fabs(gap) < fabs(s->lines[farthest].offset)) {
        s->lines[farthest] = (actli_face){normal, -gap};
    }
}

static void add_lines(search *s, const actli_collider *collider) {
    actli_vector normal;
    if (collider->kind == ACTL_SHAPE_ONEWAY ||
        actli_separation(collider, &s->box, &normal) > s->limit) {
        return;
    }
    actl_bounds bounds = collider->shape->bounds;
    add_line(s, (actli_vector){0, 1}, s->box.bottom - bounds.max.y);
    add_line(s, (actli_vector){-1, 0}, bounds.min.x - s->box.right);
    add_line(s, (actli_vector){1, 0}, s->box.left - bounds.max.x);
    add_line(s, (actli_vector){0, -1}, bounds.min.y - s->box.top);
    for (size_t i = 0; i < collider->face_count; i++) {
        add_line(s, collider->faces[i].normal, actli_face_gap(&collider->faces[i], &s->box));
    }
}

// Of equal moves the highest wins, then the rightmost, whatever the order of the shapes.
static bool is_better(const search *s, actli_vector move, double cost) {
    if (!s->found || fabs(cost - s->cost) > ACTLI_EPSILON) {
        return !s->found || cost < s->cost;
    }
    return move.y != s->move.y ? move.y > s->move.y : move.x > s->move.x;
}

// A box that is in front of a one-sided segment must not escape to its back.
static bool crosses_segment(const search *s, const actli_box *to) {
    for (size_t i = 0; i < s->nearby->solid_count; i++) {
        const actli_collider *collider = &s->nearby->colliders[i];
        actli_vector normal;
        if (actli_is_behind(collider->shape, to) && !actli_is_behind(collider->shape, &s->box) &&
            actli_separation(collider, &s->box, &normal) < ACTLI_SKIN_METRES) {
            return true;
        }
    }
    return false;
}

// A short move cannot take the box right through anything, but a long one could.
static bool tunnels(const search *s, actli_vector move) {
    double half = 0.5 * (s->box.top - s->box.bottom) + ACTLI_SKIN_METRES;
    for (size_t i = 0; actli_dot(move, move) > half * half && i < s->nearby->solid_count; i++) {
        const actli_collider *collider = &s->nearby->colliders[i];
        actli_hit hit;
        if (!actli_is_inside(collider, &s->box) &&
            actli_sweep_one(s->nearby, collider, &s->box, move, &hit) && hit.order < 1) {
            return true;
        }
    }
    return false;
}

static void try_move(search *s, actli_vector move, double cost) {
    if (actli_dot(move, move) > s->limit * s->limit || !is_better(s, move, cost)) {
        return;
    }
    actli_box to = actli_shift(s->box, move);
    if (!actli_overlap(s->nearby, &to, s->with_crates) && !crosses_segment(s, &to) &&
        !tunnels(s, move)) {
        s->found = true;
        s->cost = cost;
        s->move = move;
    }
}

bool actli_depenetrate(actli_nearby *nearby, actli_box box, double limit, bool with_crates,
                       actli_vector *move) {
    search s = {.nearby = nearby,
                .box = box,
                .limit = limit + ACTLI_SKIN_METRES / 2,
                .with_crates = with_crates};
    if (!actli_nearby_ensure(nearby, actli_pad(box, s.limit, s.limit))) {
        nearby->overflowed = true;
        return false;
    }
    for (size_t i = 0; i < nearby->solid_count; i++) {
        add_lines(&s, &nearby->colliders[i]);
    }
    // Try the places that are flush with one face, and then those in a corner of two.
    for (size_t i = 0; i < s.count; i++) {
        actli_face a = s.lines[i];
        if (a.offset > 0) {
            // Out of a slope it goes straight up, or it would creep downhill.
            if (actli_is_ground(nearby, a.normal)) {
                try_move(&s, (actli_vector){0, a.offset / a.normal.y}, a.offset);
            }
            try_move(&s, actli_scale(a.normal, a.offset), a.offset);
        }
    }
    for (size_t i = 0; i < s.count; i++) {
        for (size_t j = 0; j < i; j++) {
            actli_vector corner;
            if (actli_face_corner(s.lines[i], s.lines[j], &corner)) {
                try_move(&s, corner, sqrt(actli_dot(corner, corner)));
            }
        }
    }
    *move = s.move;
    return s.found;
}
