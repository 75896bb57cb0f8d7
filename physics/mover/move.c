// A character's move. actli_move_in_full lists its steps.
#include "move.h"

#include <string.h>

// A character that is placed this little above the ground stands on it.
static const double PLACING_REACH_METRES = 0.01;

// Water takes away the speed that it kept from a platform at this rate.
static const double WATER_DRAG_METRES_PER_SECOND_SQUARED = 30;

static const double WIDEST_FIRST_GATHER_METRES = 1;

bool actli_is_valid_output(const actl_output *output) {
    return output && isfinite(output->velocity.x) && isfinite(output->velocity.y) &&
           isfinite(output->shift.x) && isfinite(output->shift.y) &&
           actli_is_length(output->size.x) && actli_is_length(output->size.y);
}

actl_result actli_begin_move(actli_move *move, const actl_mover *mover, const actl_world *world,
                             const actl_mover_desc *desc, actl_move_result *result) {
    if (!mover || !world) {
        return ACTL_ERROR_ARGUMENT;
    }
    actl_result code = actli_read_mover_desc(&move->desc, desc);
    memcpy(&move->self, mover, sizeof move->self);
    if (code != ACTL_OK || !actli_is_valid_mover(&move->self)) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (move->self.size.x == 0) {
        move->self.size = (actl_vec2){move->desc.width, move->desc.height};
    }
    memset(result, 0, offsetof(actl_move_result, touches));
    move->result = result;
    move->seconds = world->tick_seconds;
    move->speculative = move->carried = move->rides_ladder = false;
    move->carrier_velocity = move->shove = move->velocity = (actli_vector){0, 0};
    move->slip = 0;
    move->path[0] = move->self.feet;
    move->path_count = 1;
    actli_nearby_start(&move->nearby, world, world->tick, move->desc.max_slope);
    move->nearby.viewer = actli_viewer_for(&move->desc, move->self.footing.upside_down);
    return ACTL_OK;
}

void actli_take_output(actli_move *move, const actl_output *output) {
    actli_mover *self = &move->self;
    if (output->upside_down != self->footing.upside_down) {
        actli_turn_footing_over(&self->footing);
        self->feet.y = -(self->feet.y + self->size.y);
        move->path[0] = self->feet;
        move->nearby.viewer.upside_down = output->upside_down;
    }
    move->output = actli_upright_output(output, &move->output_copy);
    move->velocity = actli_to_vector(move->output->velocity);
}

static actl_vec2 wanted_size(const actli_move *move) {
    return (actl_vec2){actli_size_or(move->output->size.x, move->desc.width),
                       actli_size_or(move->output->size.y, move->desc.height)};
}

static void shrink(actli_move *move) {
    actl_vec2 wanted = wanted_size(move);
    move->self.size.x = (float)actli_min(wanted.x, move->self.size.x);
    move->self.size.y = (float)actli_min(wanted.y, move->self.size.y);
}

static inline void grow(actli_move *move) {
    actl_vec2 wanted = wanted_size(move);
    actli_mover *self = &move->self;
    if (wanted.y > self->size.y &&
        actli_box_fits(&move->nearby,
                       actli_box_at(self->feet, (actl_vec2){self->size.x, wanted.y}))) {
        self->size.y = wanted.y;
    }
    if (wanted.x > self->size.x) {
        // A wider body may have to make room, beside a wall or on a slope.
        actli_box box = actli_box_at(self->feet, (actl_vec2){wanted.x, self->size.y});
        actli_vector room = {0, 0};
        actli_hit hit;
        if (actli_box_fits(&move->nearby, box) ||
            (actli_depenetrate(&move->nearby, box, 0.5 * (wanted.x - self->size.x), true, &room) &&
             !actli_sweep(&move->nearby, actli_body_box(move), room, &hit))) {
            actli_translate(move, room);
            self->size.x = wanted.x;
        }
    }
}

void actli_resize(actli_move *move) {
    shrink(move);
    grow(move);
}

// What is left of its own move once a solid has already shoved it the same way.
static double beyond_shove(double own, double shove) {
    if (own * shove <= 0) {
        return own;
    }
    return fabs(own) > fabs(shove) ? own - shove : 0;
}

static bool was_in_water(const actli_mover *self) {
    for (actli_sensor_cursor each = {0}; actli_next_sensor(&self->sensors, &each);) {
        if (each.kind == ACTL_SHAPE_WATER) {
            return true;
        }
    }
    return false;
}

void actli_decay_platform_speed(actli_move *move) {
    float *platform_speed = &move->self.footing.platform_speed;
    if (move->output->holds_ladder || move->output->cling || move->output->sheds_platform_speed) {
        *platform_speed = 0;
    } else if (*platform_speed != 0 && !move->output->frozen && was_in_water(&move->self)) {
        double loss = WATER_DRAG_METRES_PER_SECOND_SQUARED * move->seconds;
        *platform_speed = (float)(*platform_speed - actli_clamp(*platform_speed, -loss, loss));
    }
}

static inline actli_vector own_move(const actli_move *move) {
    const actl_output *output = move->output;
    double platform_speed = move->carried ? 0 : move->self.footing.platform_speed;
    double x = (output->velocity.x + platform_speed) * move->seconds + output->shift.x;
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
    return actli_move_in_air(move, by);
}

// Makes the move that the output asks for. Returns whether it ends on the ground.
static bool move_as_asked(actli_move *move) {
    const actli_footing *footing = &move->self.footing;
    actli_vector by = own_move(move);
    if (move->output->holds_ladder && by.y > 0) {
        double left = actli_ladder_left(move, by.y);
        move->velocity.y = left < by.y ? 0 : move->velocity.y;
        by.y = actli_min(by.y, left);
    }
    bool rising = move->velocity.y > 0 || move->output->shift.y > 0;
    by = (actli_vector){beyond_shove(by.x, move->shove.x), beyond_shove(by.y, move->shove.y)};
    if (!footing->on_ground) {
        return actli_move_in_air(move, by);
    }
    if (!rising) {
        return move->output->drop_through && footing->on_oneway ? drop(move, by)
                                                                : actli_move_on_ground(move, by.x);
    }
    if (move->desc.speed_along_slope) {
        // A slope adds its rise to a jump, as a lift does.
        actli_vector run = actli_off_slope(move->velocity.x, footing->ground_normal);
        actli_vector way = actli_off_slope(by.x, footing->ground_normal);
        move->velocity = (actli_vector){run.x, move->velocity.y + actli_max(run.y, 0)};
        return actli_move_in_air(move, (actli_vector){way.x, by.y + actli_max(way.y, 0)});
    }
    if (by.x * footing->ground_normal.x + by.y * footing->ground_normal.y < ACTLI_CONTACT_METRES &&
        by.x * footing->ground_normal.x < 0) {
        // The slope rises faster than the jump, and would swallow it.
        actli_move_on_ground(move, by.x);
        actli_vector velocity = move->velocity;
        move->velocity.x = 0;
        bool on_ground = actli_move_in_air(move, (actli_vector){0, by.y});
        move->velocity.x = velocity.x;
        return on_ground;
    }
    return actli_move_in_air(move, by);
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
        footing->platform_speed = 0;
        return;
    }
    footing->on_oneway = footing->on_crate = footing->on_character = false;
    footing->ground_normal = (actl_vec2){0, 0};
    footing->support_velocity = (actl_vec2){0, 0};
    move->body->material = 0;
    if (move->carried && (move->output->cling || move->rides_ladder)) {
        footing->support_velocity = actli_to_vec2(move->carrier_velocity);
        footing->platform_speed = 0;
    } else if (move->carried) {
        actli_vector boost =
            actli_inherited_velocity(&move->desc, move->carrier_velocity, move->velocity.y > 0);
        footing->platform_speed = move->output->sheds_platform_speed ? 0 : (float)boost.x;
        move->velocity.y += boost.y;
    }
}

static inline void store_results(actli_move *move, actl_mover *mover) {
    actli_mover *self = &move->self;
    self->feet.x = actli_clamp(self->feet.x, -ACTL_MAX_COORDINATE, ACTL_MAX_COORDINATE);
    self->feet.y = actli_clamp(self->feet.y, -ACTL_MAX_COORDINATE, ACTL_MAX_COORDINATE);
    self->mount = self->footing.on_character ? self->mount : 0;
    self->footing.velocity = actli_to_vec2(move->velocity);
    ACTLI_ASSERT(self->size.x > 0 && self->size.y > 0);
    actl_body *body = move->body;
    body->velocity = self->footing.velocity;
    body->size = self->size;
    body->ground_normal = self->footing.ground_normal;
    body->support_velocity = self->footing.support_velocity;
    body->on_ground = self->footing.on_ground;
    body->on_oneway = self->footing.on_oneway;
    if (self->footing.upside_down) {
        actli_mirror_body(body, self->size.y);
        for (actl_push *push = move->result->pushes;
             push < move->result->pushes + move->result->push_count; push++) {
            push->point = actli_flip_y(push->point);
            push->direction = actli_flip_y(push->direction);
        }
    }
    body->position = actli_world_position(self);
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
    nearby->on_character = footing->on_character;
    if (!actli_nearby_gather(nearby, actli_pad(nearby->start, x, y))) {
        actli_nearby_gather(nearby, nearby->start);
    }
}

actl_result actli_move_in_full(actl_mover *mover, const actl_world *world, const int64_t *tick,
                               const actl_mover_desc *desc, const actl_output *output,
                               actl_body *body, actl_move_result *result) {
    actl_move_result unwanted;
    actli_move move;
    actl_result code = actli_begin_move(&move, mover, world, desc, result ? result : &unwanted);
    if (code != ACTL_OK || !actli_is_valid_output(output)) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (!actli_tick_rates_match(world, output)) {
        return ACTL_ERROR_TICK_RATE;
    }
    if (tick) {
        move.nearby.tick = *tick;
        move.speculative = true;
    }
    *body = (actl_body){0};
    move.body = body;
    actli_take_output(&move, output);
    actli_footing *footing = &move.self.footing;
    bool was_on_ground = footing->on_ground;
    move.carried = was_on_ground;

    // Shrink first, so that a crouch can save it from what comes down on it.
    shrink(&move);
    actli_decay_platform_speed(&move);
    gather_for_move(&move);

    // Catch up with the world's step: ride what carries it, and give way to what pushes it.
    bool squeezed = move.nearby.saw_motion && !move.self.stuck && !actli_carry(&move);

    // Come out of any overlap. If it is then free, make its own move.
    bool on_ground = false;
    if (!actli_recover(&move, squeezed)) {
        move.velocity = (actli_vector){0, 0};
        move.carried = false;
        footing->platform_speed = 0;
        on_ground = footing->on_ground;
    } else if (output->frozen) {
        on_ground = footing->on_ground && actli_move_on_ground(&move, 0);
    } else {
        grow(&move);
        move.nearby.skip_oneways = output->drop_through;
        on_ground = move_as_asked(&move);
    }

    // Land or take off, probe its surroundings, report sensors, and store the results.
    change_footing(&move, was_on_ground, on_ground);
    actli_probe_solids(&move);
    actli_report_sensors(&move);
    store_results(&move, mover);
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
        return ACTL_ERROR_ARGUMENT;
    }
    move.body = body ? body : &unwanted;
    *move.body = (actl_body){0};
    move.output = &AT_REST;
    move.speculative = true;
    move.nearby.viewer.meets_characters = false; // Its first move eases it out of those.
    actli_mover *self = &move.self;
    self->feet = actli_to_vector(feet);
    self->size = (actl_vec2){move.desc.width, move.desc.height};
    self->footing = (actli_footing){.upside_down = self->footing.upside_down};
    if (self->footing.upside_down) {
        self->feet.y = -(self->feet.y + self->size.y);
    }
    self->sensors_unlisted = false;
    self->footing.on_ground =
        actli_recover_after_placing(&move) &&
        (actli_snap_to_ground(&move, PLACING_REACH_METRES) || actli_rest_in_wedge(&move));
    actli_probe_solids(&move);
    actli_probe_sensors(&move);
    store_results(&move, mover);
    return ACTL_OK;
}
