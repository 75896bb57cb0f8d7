// A character's move, top to bottom.
#include "move.h"

#include <string.h>

static const float DEFAULT_MASS_KILOGRAMS = 60;
static const float LEAST_SIZE_METRES = 0.01F;
static const float GREATEST_SIZE_METRES = ACTL_MAX_MOVE;

// A character that is placed this little above the ground stands on it.
static const double PLACING_REACH_METRES = 0.01;

// A squeeze that it can slip out of by this little is no crush.
static const double GRAZE_METRES = 0.05;

static const double WIDEST_FIRST_GATHER_METRES = 1;

static bool is_length(float metres) {
    return metres >= 0 && metres <= GREATEST_SIZE_METRES;
}

static float size_or(float metres, float fallback) {
    return metres == 0 ? fallback : metres > LEAST_SIZE_METRES ? metres : LEAST_SIZE_METRES;
}

static actl_result read_desc(actl_mover_desc *copy, const actl_mover_desc *desc) {
    if (!desc) {
        *copy = (actl_mover_desc){0};
    } else if (desc->size == 0 || desc->size == sizeof *desc) {
        *copy = *desc;
    } else {
        actl_result result = actli_read_desc(copy, sizeof *copy, sizeof *copy, desc, NULL);
        if (result != ACTL_OK) {
            return result;
        }
    }
    if (!is_length(copy->width) || !is_length(copy->height) || !is_length(copy->step_height) ||
        !is_length(copy->corner_correction) || !is_length(copy->probe_reach) ||
        !actli_in_range((actl_vec2){copy->max_slope, copy->mass}) || copy->mass < 0 ||
        !actli_in_range(copy->max_boost) || copy->max_boost.x < 0 || copy->max_boost.y < 0) {
        return ACTL_ERROR_ARGUMENT;
    }
    copy->width = size_or(copy->width, ACTLI_DEFAULT_WIDTH);
    copy->height = size_or(copy->height, ACTLI_DEFAULT_HEIGHT);
    copy->mass = copy->mass != 0 ? copy->mass : DEFAULT_MASS_KILOGRAMS;
    return ACTL_OK;
}

actl_result actl_mover_desc_from(const actl_moveset *moveset, actl_mover_desc *desc) {
    if (!moveset || !desc) {
        return ACTL_ERROR_ARGUMENT;
    }
    float max_slope = actl_moveset_param(moveset, "max_slope", 45);
    *desc =
        (actl_mover_desc){.size = sizeof *desc,
                          .width = actl_moveset_param(moveset, "width", 0),
                          .height = actl_moveset_param(moveset, "height", 0),
                          .max_slope = max_slope == 0 ? -1 : max_slope,
                          .step_height = actl_moveset_param(moveset, "step_height", 0),
                          .corner_correction = actl_moveset_param(moveset, "corner_correction", 0),
                          .probe_reach = actl_moveset_param(moveset, "probe_reach", 0),
                          .mass = actl_moveset_param(moveset, "mass", 0),
                          .max_boost = {actl_moveset_param(moveset, "max_boost_x", 0),
                                        actl_moveset_param(moveset, "max_boost_y", 0)}};
    actl_mover_desc checked;
    return read_desc(&checked, desc);
}

bool actli_is_valid_output(const actl_output *output) {
    return output && isfinite(output->velocity.x) && isfinite(output->velocity.y) &&
           isfinite(output->shift.x) && isfinite(output->shift.y) && is_length(output->size.x) &&
           is_length(output->size.y);
}

actl_result actli_begin_move(actli_move *move, const actl_mover *mover, const actl_world *world,
                             const actl_mover_desc *desc, actl_move_result *result) {
    if (!mover || !world) {
        return ACTL_ERROR_ARGUMENT;
    }
    actl_result code = read_desc(&move->desc, desc);
    memcpy(&move->self, mover, sizeof move->self);
    if (code != ACTL_OK || move->self.sensor_count > ACTL_MAX_SENSORS ||
        !(fabs(move->self.feet.x) <= ACTL_MAX_COORDINATE) ||
        !(fabs(move->self.feet.y) <= ACTL_MAX_COORDINATE) || !is_length(move->self.size.x) ||
        !is_length(move->self.size.y)) {
        return code != ACTL_OK ? code : ACTL_ERROR_ARGUMENT;
    }
    if (move->self.size.x == 0) {
        move->self.size = (actl_vec2){move->desc.width, move->desc.height};
    }
    memset(result, 0, offsetof(actl_move_result, touches));
    move->result = result;
    move->seconds = world->tick_seconds;
    move->speculative = move->carried = false;
    move->carrier = move->shove = move->velocity = (actli_vector){0, 0};
    move->slip = 0;
    move->path[0] = move->self.feet;
    move->path_count = 1;
    actli_nearby_start(&move->nearby, world, world->tick, move->desc.max_slope);
    return ACTL_OK;
}

static actl_vec2 wanted_size(const actli_move *move) {
    return (actl_vec2){size_or(move->output->size.x, move->desc.width),
                       size_or(move->output->size.y, move->desc.height)};
}

static void shrink(actli_move *move) {
    actl_vec2 wanted = wanted_size(move);
    actl_vec2 *size = &move->self.size;
    *size = (actl_vec2){wanted.x < size->x ? wanted.x : size->x,
                        wanted.y < size->y ? wanted.y : size->y};
}

static void grow(actli_move *move) {
    actl_vec2 wanted = wanted_size(move);
    actli_mover *self = &move->self;
    if (wanted.y > self->size.y &&
        actli_fits(&move->nearby, actli_box_at(self->feet, (actl_vec2){self->size.x, wanted.y}))) {
        self->size.y = wanted.y;
    }
    if (wanted.x > self->size.x) {
        // A wider body may have to make room, beside a wall or on a slope.
        actli_box box = actli_box_at(self->feet, (actl_vec2){wanted.x, self->size.y});
        actli_vector room = {0, 0};
        actli_hit hit;
        if (actli_fits(&move->nearby, box) ||
            (actli_escape(&move->nearby, box, 0.5 * (wanted.x - self->size.x), true, &room) &&
             !actli_sweep(&move->nearby, actli_body_box(move), room, &hit))) {
            actli_advance(move, room);
            self->size.x = wanted.x;
        }
    }
}

void actli_resize(actli_move *move) {
    shrink(move);
    grow(move);
}

// Comes out of any overlap. A dynamic body can shove it, but never holds it fast.
static bool recover(actli_move *move, bool squeezed) {
    actli_nearby *nearby = &move->nearby;
    actli_mover *self = &move->self;
    actli_box box = actli_body_box(move);
    if (actli_fits(nearby, box)) {
        self->stuck = self->squeezed = false;
        return true;
    }
    if (!actli_nearby_covers(nearby, box)) {
        return false;
    }
    const actli_obstacle *solid = actli_overlap(nearby, &box, false);
    bool by_motion = solid && solid->moving && !self->stuck;
    double limit = solid && squeezed ? GRAZE_METRES : 0.5 * self->size.y;
    actli_vector way = {0, 0};
    actli_hit hit;
    bool freed = actli_escape(nearby, box, limit, true, &way);
    if (freed && !solid && actli_sweep(nearby, box, way, &hit) && hit.kind == ACTL_SHAPE_SOLID) {
        freed = false;
    }
    if (!freed) {
        way = (actli_vector){0, 0};
        freed = !solid || actli_escape(nearby, box, limit, false, &way);
    }
    if (freed) {
        actli_advance(move, way);
        self->stuck = self->squeezed = false;
    } else if (squeezed || by_motion || self->squeezed) {
        move->result->crushed = !self->squeezed;
        self->squeezed = true;
    } else {
        move->result->stuck = self->stuck = true;
    }
    return freed;
}

// What is left of its own move once a solid has already shoved it the same way.
static double beyond_shove(double own, double shove) {
    if (own * shove <= 0) {
        return own;
    }
    return fabs(own) > fabs(shove) ? own - shove : 0;
}

static actli_vector own_move(const actli_move *move) {
    const actl_output *output = move->output;
    double drift = move->carried ? 0 : move->self.footing.drift;
    double x = (output->velocity.x + drift) * move->seconds + output->shift.x;
    double y = output->velocity.y * move->seconds + output->shift.y;
    return (actli_vector){actli_clamp(x, -ACTL_MAX_MOVE, ACTL_MAX_MOVE),
                          actli_clamp(y, -ACTL_MAX_MOVE, ACTL_MAX_MOVE)};
}

// Leaves a one-way platform downward, and stays under it even when running down its slope.
static bool drop(actli_move *move, actli_vector by) {
    actl_vec2 normal = move->self.footing.ground_normal;
    double slope = normal.y > 0 ? -normal.x / normal.y : 0;
    double clearance = 2 * ACTLI_CONTACT_METRES;
    by.y = actli_min(by.y, -clearance) + actli_min(slope * by.x, 0);
    move->velocity.y += actli_min(slope * move->velocity.x, 0);
    return actli_fly(move, by);
}

static bool travel(actli_move *move) {
    const actli_footing *footing = &move->self.footing;
    actli_vector by = own_move(move);
    bool rising = move->velocity.y > 0 || move->output->shift.y > 0;
    by = (actli_vector){beyond_shove(by.x, move->shove.x), beyond_shove(by.y, move->shove.y)};
    if (!footing->on_ground) {
        return actli_fly(move, by);
    }
    if (!rising) {
        return move->output->drop_through && footing->on_oneway ? drop(move, by)
                                                                : actli_walk(move, by.x);
    }
    if (by.x * footing->ground_normal.x + by.y * footing->ground_normal.y < ACTLI_CONTACT_METRES &&
        by.x * footing->ground_normal.x < 0) {
        // The slope rises faster than the jump, and would swallow it.
        actli_walk(move, by.x);
        actli_vector velocity = move->velocity;
        move->velocity.x = 0;
        bool on_ground = actli_fly(move, (actli_vector){0, by.y});
        move->velocity.x = velocity.x;
        return on_ground;
    }
    return actli_fly(move, by);
}

// Passes velocity between the character and what carries it, as it lands or lets go.
static void change_footing(actli_move *move, bool was_on_ground, bool on_ground) {
    actli_footing *footing = &move->self.footing;
    footing->on_ground = on_ground;
    if (on_ground) {
        if (!was_on_ground) {
            double fall = footing->support_velocity.y - move->output->velocity.y;
            move->result->landed = true;
            move->result->landing_speed = (float)actli_max(fall, 0);
        }
        move->velocity.y = 0;
        footing->drift = 0;
        return;
    }
    footing->on_oneway = move->self.on_crate = false;
    footing->ground_normal = (actl_vec2){0, 0};
    footing->support_velocity = (actl_vec2){0, 0};
    move->body->material = 0;
    if (move->carried && move->output->cling) {
        footing->support_velocity = actli_narrow(move->carrier);
        footing->drift = 0;
    } else if (move->carried) {
        actli_vector boost = actli_boost(&move->desc, move->carrier, move->velocity.y > 0);
        footing->drift = (float)boost.x;
        move->velocity.y += boost.y;
    }
}

static void finish(actli_move *move, actl_mover *mover) {
    actli_mover *self = &move->self;
    self->feet.x = actli_clamp(self->feet.x, -ACTL_MAX_COORDINATE, ACTL_MAX_COORDINATE);
    self->feet.y = actli_clamp(self->feet.y, -ACTL_MAX_COORDINATE, ACTL_MAX_COORDINATE);
    self->footing.velocity = actli_narrow(move->velocity);
    actl_body *body = move->body;
    body->position = actli_narrow(self->feet);
    body->velocity = self->footing.velocity;
    body->size = self->size;
    body->ground_normal = self->footing.ground_normal;
    body->support_velocity = self->footing.support_velocity;
    body->on_ground = self->footing.on_ground;
    body->on_oneway = self->footing.on_oneway;
    move->result->overflowed |= move->nearby.overflowed;
    memcpy(mover, self, sizeof *self);
}

// One gather that serves the whole of nearly every move.
static void gather_for_move(actli_move *move) {
    const actli_footing *footing = &move->self.footing;
    actli_vector by = own_move(move);
    double x = fabs(by.x) + fabsf(footing->support_velocity.x) * move->seconds;
    double y = fabs(by.y) + fabsf(footing->support_velocity.y) * move->seconds + x;
    x = actli_min(x, WIDEST_FIRST_GATHER_METRES) + move->desc.probe_reach +
        ACTLI_PROBE_MARGIN_METRES;
    y = actli_min(y, WIDEST_FIRST_GATHER_METRES) + move->desc.step_height +
        ACTLI_PROBE_MARGIN_METRES;
    actli_nearby *nearby = &move->nearby;
    nearby->start = actli_body_box(move);
    nearby->from_start = true;
    if (!actli_nearby_gather(nearby, actli_pad(nearby->start, x, y))) {
        actli_nearby_gather(nearby, nearby->start);
    }
}

actl_result actli_move_in_full(actl_mover *mover, const actl_world *world, const int64_t *tick,
                               const actl_mover_desc *desc, const actl_output *output,
                               actl_body *body, actl_move_result *result) {
    if (!actli_is_valid_output(output)) {
        return ACTL_ERROR_ARGUMENT;
    }
    actl_move_result unwanted;
    actli_move move;
    actl_result code = actli_begin_move(&move, mover, world, desc, result ? result : &unwanted);
    if (code != ACTL_OK) {
        return code;
    }
    if (tick) {
        move.nearby.tick = *tick;
        move.speculative = true;
    }
    *body = (actl_body){0};
    move.body = body;
    move.output = output;
    move.velocity = (actli_vector){output->velocity.x, output->velocity.y};
    actli_footing *footing = &move.self.footing;
    bool was_on_ground = footing->on_ground;
    move.carried = was_on_ground;

    shrink(&move);
    gather_for_move(&move);
    bool squeezed = move.nearby.saw_motion && !move.self.stuck && !actli_carry(&move);
    bool on_ground = false;
    if (!recover(&move, squeezed)) {
        move.velocity = (actli_vector){0, 0};
        move.carried = false;
        footing->drift = 0;
        on_ground = footing->on_ground;
    } else if (output->frozen) {
        on_ground = footing->on_ground && actli_walk(&move, 0);
    } else {
        grow(&move);
        move.nearby.skip_oneways = output->drop_through;
        on_ground = travel(&move);
    }
    change_footing(&move, was_on_ground, on_ground);
    actli_feel_around(&move);
    actli_sense(&move);
    finish(&move, mover);
    return ACTL_OK;
}

actl_result actl_mover_place(actl_mover *mover, const actl_world *world,
                             const actl_mover_desc *desc, actl_vec2 feet, actl_body *body) {
    static const actl_output AT_REST = {.facing = 1};
    actl_move_result result;
    actl_body unwanted;
    actli_move move;
    actl_result code = actli_begin_move(&move, mover, world, desc, &result);
    if (code != ACTL_OK || !actli_in_range(feet)) {
        return code != ACTL_OK ? code : ACTL_ERROR_ARGUMENT;
    }
    move.body = body ? body : &unwanted;
    *move.body = (actl_body){0};
    move.output = &AT_REST;
    move.speculative = true;
    actli_mover *self = &move.self;
    self->feet = (actli_vector){feet.x, feet.y};
    self->size = (actl_vec2){move.desc.width, move.desc.height};
    self->footing = (actli_footing){0};
    self->squeezed = self->crowded = false;
    self->stuck = true; // Whatever it is inside, nothing has squeezed it there.
    self->footing.on_ground = recover(&move, false) && (actli_settle(&move, PLACING_REACH_METRES) ||
                                                        actli_settle_in_wedge(&move));
    actli_feel_around(&move);
    actli_feel_sensors(&move);
    finish(&move, mover);
    return ACTL_OK;
}
