// A character among rigid bodies: its pushes, its proxy, and being a dynamic body itself.
#include "move.h"

#include <string.h>

static bool is_valid_push(const actl_push *push) {
    return actli_in_range(push->point) && actli_in_range(push->direction) &&
           isfinite(push->speed) && isfinite(push->impulse);
}

actl_result actl_world_apply(actl_world *world, const actl_mover *mover,
                             const actl_move_result *result, actl_shape_id proxy) {
    if (!world || !mover || (result && result->push_count > ACTL_MAX_PUSHES)) {
        return ACTL_ERROR_ARGUMENT;
    }
    actli_record *record = proxy ? actli_find_record(world, proxy) : NULL;
    if (proxy && (!record || record->kind != ACTL_SHAPE_PROXY)) {
        return ACTL_ERROR_NOT_FOUND;
    }
    if (!world->backend->push) {
        return ACTL_OK;
    }
    for (size_t i = 0; result && i < result->push_count; i++) {
        if (is_valid_push(&result->pushes[i])) {
            world->backend->push(world, &result->pushes[i]);
        }
    }
    if (record) {
        actli_mover self;
        memcpy(&self, mover, sizeof self);
        // What it rides must not run into it, but a dynamic support would be dragged along.
        actl_vec2 velocity =
            self.footing.on_crate ? (actl_vec2){0, 0} : self.footing.support_velocity;
        velocity = self.footing.upside_down ? actli_flip_y(velocity) : velocity;
        world->backend->place(world, record,
                              &(actli_placement){actli_world_position(&self), self.size, velocity});
    }
    return ACTL_OK;
}

static actli_record *find_character(const actl_world *world, actl_shape_id id) {
    actli_record *record = actli_find_record(world, id);
    return record && record->kind == ACTL_SHAPE_CHARACTER ? record : NULL;
}

// The world has yet to step, so a ladder is taken to go on as it last moved.
static void ride_ladder(const actli_move *move, actl_output *output) {
    const actl_shape *ladder = output->holds_ladder ? actli_moving_ladder(move) : NULL;
    if (ladder) {
        output->shift.x += (float)(ladder->velocity.x * move->seconds);
        output->shift.y += (float)(ladder->velocity.y * move->seconds);
    }
}

// Steps aside from each solid character that the coming step would bring into its side.
static void give_way_to_characters(const actli_move *move, actl_output *output) {
    actli_box box = actli_body_box(move);
    for (size_t i = 0; i < move->nearby.solid_count; i++) {
        const actli_collider *other = &move->nearby.colliders[i];
        actl_bounds bounds = other->shape->bounds;
        double step = other->shape->velocity.x * move->seconds;
        double slack = ACTLI_SLOP_METRES + fabsf(other->shape->velocity.y) * move->seconds;
        double rightward = bounds.max.x + step - box.left;
        double leftward = box.right - bounds.min.x - step;
        if (other->character && other->kind == ACTL_SHAPE_SOLID &&
            box.bottom < bounds.max.y - 2 * slack && box.top > bounds.min.y + 2 * slack &&
            actli_min(rightward, leftward) > ACTLI_SKIN_METRES) {
            float aside = (float)(rightward < leftward ? rightward : -leftward);
            output->shift.x += aside;
            output->velocity.x = output->velocity.x * aside < 0 ? 0 : output->velocity.x;
        }
    }
}

// The solver knows nothing of ladders or of characters' shapes, so the output makes up for those.
static void adjust_output(actli_move *move) {
    move->output_copy = *move->output;
    move->output = &move->output_copy;
    if (actli_nearby_ensure(&move->nearby, actli_body_box(move))) {
        ride_ladder(move, &move->output_copy);
        give_way_to_characters(move, &move->output_copy);
    }
}

actl_result actl_dynamic_drive(actl_mover *mover, actl_world *world, actl_shape_id character,
                               const actl_mover_desc *desc, const actl_output *output) {
    actl_move_result result;
    actli_move move;
    actl_result code = actli_begin_move(&move, mover, world, desc, &result);
    if (code != ACTL_OK) {
        return code;
    }
    actli_record *record = find_character(world, character);
    if (!record) {
        return ACTL_ERROR_NOT_FOUND;
    }
    actli_mover *self = &move.self;
    if (!actli_is_valid_output(output)) {
        code = ACTL_ERROR_ARGUMENT;
    } else if (!actli_tick_rates_match(world, output)) {
        code = ACTL_ERROR_TICK_RATE;
    } else {
        actli_take_output(&move, output);
        actli_decay_platform_speed(&move);
        actli_resize(&move);
        adjust_output(&move);
    }
    // The body is placed even for a refused output, so that the step depends on the mover alone.
    world->backend->place(
        world, record, &(actli_placement){.feet = actli_world_position(self), .size = self->size});
    if (code != ACTL_OK) {
        return code;
    }
    world->backend->drive(world, record, &self->footing, &move.desc, move.output);
    memcpy(mover, self, sizeof *self);
    return ACTL_OK;
}

actl_result actl_dynamic_read(actl_mover *mover, const actl_world *world, actl_shape_id character,
                              const actl_mover_desc *desc, actl_body *body,
                              actl_move_result *result) {
    const actli_record *record = find_character(world, character);
    if (!record || !body) {
        return world && body ? ACTL_ERROR_NOT_FOUND : ACTL_ERROR_ARGUMENT;
    }
    actl_move_result unwanted;
    actli_move move;
    actl_result code = actli_begin_move(&move, mover, world, desc, result ? result : &unwanted);
    if (code != ACTL_OK) {
        return code;
    }
    actli_mover *self = &move.self;
    actli_footing before = self->footing;
    world->backend->read(world, record, &self->footing, &move.desc, body);
    body->size = self->size;
    if (self->footing.upside_down) {
        actli_mirror_body(body, self->size.y);
    }
    if (body->on_ground && !before.on_ground) {
        move.result->landed = true;
        move.result->landing_speed =
            (float)actli_max(body->support_velocity.y - before.velocity.y, 0);
    }
    self->feet = (actli_vector){body->position.x, body->position.y};
    move.path[move.path_count++] = self->feet;

    // Contacts tell nothing of what it does not touch, so ledges, headroom and sensors are probed.
    actl_body probed = {0};
    actl_output output = {.velocity = before.velocity, .facing = before.facing};
    move.body = &probed;
    move.output = &output;
    actli_probe_solids(&move);
    body->near_wall = (int8_t)(body->on_wall ? body->on_wall : probed.near_wall);
    body->at_ledge = probed.at_ledge;
    body->ledge = probed.ledge;
    body->cramped = probed.cramped;
    move.body = body;
    move.nearby.saw_sensor = true;
    actli_report_sensors(&move);
    if (self->footing.upside_down) {
        actli_mirror_body(body, self->size.y);
    }
    move.result->overflowed |= move.nearby.overflowed;
    memcpy(mover, self, sizeof *self);
    return ACTL_OK;
}
