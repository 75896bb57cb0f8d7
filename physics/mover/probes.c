// The probes that follow a move: for walls, a ceiling, ledges and headroom.
#include "move.h"

// A ledge is within reach from this share of the standing height.
static const double LOWEST_HAND = 0.6;

// A corner that is less than this share of it above the ground is a step, with no room to hang.
static const double LOWEST_LEDGE = 1.3;

// How far the hand reaches over the corner.
static const double GRIP_METRES = 0.02;

typedef struct wall {
    double distance; ///< Negative if there is none.
    uint16_t material;
} wall;

static wall find_wall(actli_move *move, const actli_box *box, double side) {
    double reach = actli_max(move->desc.probe_reach, ACTLI_CONTACT_METRES);
    actli_hit hit;
    if (actli_sweep(&move->nearby, *box, (actli_vector){side * reach, 0}, &hit) &&
        actli_is_wall(&move->nearby, hit.normal)) {
        return (wall){reach * hit.fraction, hit.shape->material};
    }
    return (wall){-1, 0};
}

static bool find_ledge(actli_move *move, double side, double distance) {
    actli_nearby *nearby = &move->nearby;
    actli_vector feet = move->self.feet;
    double height = move->desc.height;
    double x = feet.x + side * (0.5 * move->self.size.x + distance);
    double grip = x + side * GRIP_METRES;
    double top = feet.y + ACTLI_HIGHEST_HAND * height;
    actli_box arm = {actli_min(feet.x, grip), top, actli_max(feet.x, grip), top + GRIP_METRES};
    actli_vector down = {0, (LOWEST_HAND - ACTLI_HIGHEST_HAND) * height};
    actli_hit hit;
    // Bring a hand down on the top of the wall, and see that there is room to stand there.
    if (!actli_box_fits(nearby, arm) || !actli_sweep(nearby, arm, down, &hit) ||
        !actli_is_ground(nearby, hit.normal)) {
        return false;
    }
    double y = top + down.y * hit.fraction;
    double rise = actli_max(-side * hit.normal.x / hit.normal.y, 0) * move->desc.width;
    actli_vector stand = {x + side * 0.5 * move->desc.width, y + rise};
    actli_box standing = actli_box_at(stand, (actl_vec2){move->desc.width, move->desc.height});
    down.y = y - LOWEST_LEDGE * height - feet.y;
    // One gather serves the tests that follow, and the rest of the move.
    actli_box around = {standing.left, feet.y + down.y, standing.right, standing.top};
    actli_nearby_ensure(nearby, actli_union(nearby->covered, around));
    if (!actli_box_fits(nearby, standing)) {
        return false;
    }
    // An overhang on its own side of the corner would stop the climb.
    actli_box risen = actli_swept_box(actli_body_box(move), (actli_vector){0, y - feet.y});
    if (!actli_box_fits(nearby, risen)) {
        return false;
    }
    // With ground close below, the corner is a step and no ledge.
    nearby->skip_oneways = move->output->drop_through;
    if (actli_sweep(nearby, actli_body_box(move), down, &hit) &&
        actli_is_ground(nearby, hit.normal)) {
        return false;
    }
    move->body->at_ledge = (int8_t)side;
    move->body->ledge = actli_to_vec2((actli_vector){x, y});
    return true;
}

// Between two walls, the one that counts is the one that it holds, pushes or faces.
static double favoured_side(const actl_output *output) {
    float push = output->cling ? (float)output->cling : output->velocity.x;
    return copysign(1, push != 0 ? push : (float)output->facing);
}

static void probe_walls(actli_move *move, const actli_box *box) {
    actl_body *body = move->body;
    double side = favoured_side(move->output);
    for (int i = 0; i < 2; i++, side = -side) {
        wall found = find_wall(move, box, side);
        if (found.distance < 0) {
            continue;
        }
        bool touches = found.distance <= ACTLI_CONTACT_METRES && !body->on_wall;
        if (touches || !body->near_wall) {
            body->on_wall = (int8_t)(touches ? side : 0);
            body->near_wall = (int8_t)side;
            body->material = move->self.footing.on_ground ? body->material : found.material;
        }
        if (move->desc.probe_reach > 0 && !body->at_ledge && !move->self.footing.on_ground) {
            move->nearby.skip_oneways = true;
            find_ledge(move, side, found.distance);
        }
    }
}

// Nearly always, nothing but the floor is near.
static bool is_clear_above_feet(const actli_move *move, const actli_box *box) {
    double reach = actli_max(move->desc.probe_reach, ACTLI_CONTACT_METRES);
    actli_box around = {box->left - reach, box->bottom + ACTLI_SKIN_METRES, box->right + reach,
                        box->top + ACTLI_CONTACT_METRES};
    for (size_t i = 0; i < move->nearby.solid_count; i++) {
        if (!actli_misses(&around, &move->nearby.colliders[i].bounds)) {
            return false;
        }
    }
    return actli_nearby_covers(&move->nearby, around);
}

void actli_probe_solids(actli_move *move) {
    actli_mover *self = &move->self;
    actli_box box = actli_body_box(move);
    if (self->size.y < move->desc.height) {
        actl_vec2 standing = {self->size.x, move->desc.height};
        move->body->cramped = !actli_box_fits(&move->nearby, actli_box_at(self->feet, standing));
    }
    if (is_clear_above_feet(move, &box)) {
        return;
    }
    actli_hit hit;
    move->body->on_ceiling =
        actli_sweep(&move->nearby, box, (actli_vector){0, ACTLI_CONTACT_METRES}, &hit) &&
        hit.normal.y < ACTLI_CEILING_NORMAL_Y;
    probe_walls(move, &box);
}
