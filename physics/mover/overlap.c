// What becomes of a body that is inside a solid: it comes out, crouches, or is crushed or stuck.
#include "move.h"

// A squeeze that it can slip out of by this little is no crush.
static const double GRAZE_METRES = 0.05;

// Takes a height and moves by at most `limit`, if that frees it. A dynamic body can shove it, but
// never holds it fast.
static bool push_out(actli_move *move, float height, double limit) {
    actli_nearby *nearby = &move->nearby;
    actli_box box = actli_box_at(move->self.feet, (actl_vec2){move->self.size.x, height});
    bool in_solid = actli_overlap(nearby, &box, false) != NULL;
    actli_vector way = {0, 0};
    actli_hit hit;
    bool freed = actli_depenetrate(nearby, box, limit, true, &way);
    if (freed && !in_solid && actli_sweep(nearby, box, way, &hit) && hit.kind == ACTL_SHAPE_SOLID) {
        freed = false;
    }
    if (!freed) {
        way = (actli_vector){0, 0};
        freed = !in_solid || actli_depenetrate(nearby, box, limit, false, &way);
    }
    if (freed) {
        actli_translate(move, way);
        move->self.size.y = height;
    }
    return freed;
}

// Crouches where it is, or else within `limit` of there.
static bool duck(actli_move *move, double limit) {
    actl_vec2 crouched = {move->self.size.x, move->desc.crouch_height};
    if (crouched.y >= move->self.size.y) {
        return false;
    }
    if (actli_box_fits(&move->nearby, actli_box_at(move->self.feet, crouched))) {
        move->self.size = crouched;
        return true;
    }
    return limit > 0 && push_out(move, crouched.y, limit);
}

bool actli_recover(actli_move *move, bool squeezed) {
    actli_nearby *nearby = &move->nearby;
    actli_mover *self = &move->self;
    actli_box box = actli_body_box(move);
    bool freed = actli_box_fits(nearby, box);
    if (!freed && !actli_nearby_covers(nearby, box)) {
        return false;
    }
    if (!freed) {
        double shallow = 0.5 * self->size.y;
        bool grazes = squeezed && actli_overlap(nearby, &box, false);
        freed = push_out(move, self->size.y, grazes ? GRAZE_METRES : shallow) ||
                (!squeezed && !self->squeezed && duck(move, shallow));
    }
    if (!freed && !squeezed && !self->squeezed && !self->stuck) {
        // A solid has appeared on it.
        freed = push_out(move, self->size.y, (double)move->desc.width + move->desc.height);
    }
    if (freed) {
        self->stuck = self->squeezed = false;
    } else if (self->stuck) {
        move->result->stuck = true;
    } else {
        move->result->crushed = !self->squeezed;
        self->squeezed = true;
    }
    return freed;
}

bool actli_recover_after_placing(actli_move *move) {
    move->self.squeezed = false;
    move->self.stuck = true; // Whatever it is inside, nothing has crushed it there.
    if (!actli_box_fits(&move->nearby, actli_body_box(move))) {
        duck(move, 0);
    }
    return actli_recover(move, false);
}
