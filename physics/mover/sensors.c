// Sensors, swept along the path of a move so that no speed skips one.
#include "move.h"

// A sensor that the move has to do with. Times count along the path from 0 to 1.
typedef struct visit {
    uint64_t tag;
    double first, last;
    uint8_t kind;
    bool remembered; ///< It was inside before the move, and knew.
    bool at_start, at_end;
} visit;

enum { MAX_VISITS = ACTL_MAX_NEARBY };

_Static_assert(ACTL_MAX_TOUCHES >= ACTL_MAX_SENSORS, "one move can leave every sensor");

typedef struct visit_list {
    size_t count;
    visit visits[MAX_VISITS];
} visit_list;

static visit *visit_of(actli_move *move, visit_list *list, uint64_t tag, uint8_t kind) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->visits[i].tag == tag) {
            return &list->visits[i];
        }
    }
    if (list->count == MAX_VISITS) {
        move->result->overflowed = true;
        return NULL;
    }
    list->visits[list->count] = (visit){.tag = tag, .first = 1, .last = -1, .kind = kind};
    return &list->visits[list->count++];
}

// A stretch of the path that takes from the time `from` to `to`. A moving sensor travels meanwhile.
static void visit_stretch(actli_move *move, visit_list *list, actli_box box, actli_vector way,
                          double from, double to) {
    for (size_t i = 0; i < move->nearby.sensor_count; i++) {
        const actli_collider *sensor = actli_sensor(&move->nearby, i);
        actli_vector step = actli_scale(actli_velocity_near(sensor->shape, &box), move->seconds);
        actli_box start = actli_shift(box, actli_scale(step, 1 - from));
        actli_vector relative = {way.x - step.x * (to - from), way.y - step.y * (to - from)};
        actli_sweep_interval interval;
        if (!actli_find_sweep_interval(sensor, &start, relative, &interval) ||
            interval.enter >= 1) {
            continue;
        }
        visit *found = visit_of(move, list, sensor->shape->tag, sensor->kind);
        if (found) {
            double span = to - from;
            found->first = actli_min(found->first, from + span * actli_max(interval.enter, 0));
            found->last = actli_max(found->last, from + span * actli_min(interval.leave, 1));
            found->at_start |= from == 0 && interval.enter < 0;
        }
    }
}

static actli_vector leg_of(const actli_move *move, size_t index) {
    return (actli_vector){move->path[index + 1].x - move->path[index].x,
                          move->path[index + 1].y - move->path[index].y};
}

static void visit_path(actli_move *move, visit_list *list) {
    double length = 0;
    for (size_t i = 0; i + 1 < move->path_count; i++) {
        length += fabs(leg_of(move, i).x) + fabs(leg_of(move, i).y);
    }
    if (length == 0 && actli_nearby_ensure(&move->nearby, actli_body_box(move))) {
        visit_stretch(move, list, actli_body_box(move), (actli_vector){0, 0}, 0, 1);
    }
    double time = 0;
    for (size_t i = 0; length > 0 && i + 1 < move->path_count; i++) {
        actli_box box = actli_box_at(move->path[i], move->self.size);
        actli_vector leg = leg_of(move, i);
        double span = (fabs(leg.x) + fabs(leg.y)) / length;
        double done = 0;
        while (done < 1) {
            double piece = actli_nearby_piece(&move->nearby, box, leg, done);
            visit_stretch(move, list, actli_shift(box, actli_scale(leg, done)),
                          actli_scale(leg, piece), time + span * done,
                          time + span * (done + piece));
            done = piece == 0 || piece == 1 - done ? 1 : done + piece;
        }
        time += span;
    }
}

static void visit_end(actli_move *move, visit_list *list) {
    actli_box box = actli_body_box(move);
    if (!actli_nearby_ensure(&move->nearby, box)) {
        // It cannot tell where it is, so it stays in what it was in.
        for (size_t i = 0; i < list->count; i++) {
            list->visits[i].at_end = list->visits[i].remembered;
        }
    }
    for (size_t i = 0; i < move->nearby.sensor_count; i++) {
        const actli_collider *sensor = actli_sensor(&move->nearby, i);
        visit *found = actli_is_inside(sensor, &box)
                           ? visit_of(move, list, sensor->shape->tag, sensor->kind)
                           : NULL;
        if (found) {
            found->at_end = true;
        }
    }
}

// Those that it remembers come first, and keep their places; then by time, then by tag.
static bool comes_before(const visit *a, const visit *b) {
    if (a->remembered || b->remembered) {
        return false;
    }
    return a->first != b->first ? a->first < b->first : a->tag < b->tag;
}

static void sort_visits(visit_list *list) {
    for (size_t i = 1; i < list->count; i++) {
        visit moved = list->visits[i];
        size_t at = i;
        for (; at > 0 && comes_before(&moved, &list->visits[at - 1]); at--) {
            list->visits[at] = list->visits[at - 1];
        }
        list->visits[at] = moved;
    }
}

static void add_touch(actl_move_result *result, double *times, const visit *v, bool entered) {
    double time = entered ? v->first : v->last;
    ACTLI_ASSERT(result->touch_count < ACTL_MAX_TOUCHES);
    size_t at = result->touch_count++;
    for (; at > 0 && times[at - 1] > time; at--) {
        times[at] = times[at - 1];
        result->touches[at] = result->touches[at - 1];
    }
    times[at] = time;
    result->touches[at] = (actl_touch){.tag = v->tag, .kind = v->kind, .entered = entered};
}

// A sensor that it has no room to report, or to remember, waits for a later move. Those that it
// remembers come first and always have room, so every enter has its exit.
static void report(actli_move *move, const visit_list *list) {
    actli_mover *self = &move->self;
    actl_move_result *result = move->result;
    double times[ACTL_MAX_TOUCHES];
    actli_sensor_cursor end = {0};
    self->sensors = (actli_sensor_set){0};
    for (size_t i = 0; i < list->count; i++) {
        const visit *v = &list->visits[i];
        bool enters = !v->remembered && !(self->sensors_unlisted && v->at_start);
        if (result->touch_count + enters + !v->at_end > ACTL_MAX_TOUCHES ||
            (v->at_end && !actli_add_sensor(&self->sensors, &end, v->tag, v->kind))) {
            ACTLI_ASSERT(!v->remembered);
            result->overflowed = true;
            continue;
        }
        if (enters) {
            add_touch(result, times, v, true);
        }
        if (!v->at_end) {
            add_touch(result, times, v, false);
        }
    }
    self->sensors_unlisted = false;
    result->sensor_count = (uint8_t)end.count;
}

void actli_probe_sensors(actli_move *move) {
    actli_box box = actli_body_box(move);
    actli_nearby_ensure(&move->nearby, box);
    actl_body *body = move->body;
    for (size_t i = 0; i < move->nearby.sensor_count; i++) {
        const actli_collider *sensor = actli_sensor(&move->nearby, i);
        if (sensor->kind == ACTL_SHAPE_WATER && actli_is_inside(sensor, &box)) {
            double depth = sensor->shape->bounds.max.y - box.bottom;
            body->in_water = true;
            body->water_depth = (float)actli_max(body->water_depth, depth);
        }
    }
    actli_probe_ladders(move);
}

// Returns how many touches it reported.
static size_t sweep_sensors(actli_move *move) {
    const actli_mover *self = &move->self;
    visit_list list;
    list.count = 0;
    for (actli_sensor_cursor each = {0}; actli_next_sensor(&self->sensors, &each);) {
        list.visits[list.count++] =
            (visit){.tag = each.tag, .last = -1, .kind = each.kind, .remembered = true};
    }
    visit_path(move, &list);
    visit_end(move, &list);
    sort_visits(&list);
    report(move, &list);
    return move->result->touch_count;
}

// Whether it ends in the very sensors that it remembers, and came near no other.
static bool stays_in_its_sensors(actli_move *move) {
    actli_box feet = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (const actli_vector *at = move->path; at < move->path + move->path_count; at++) {
        feet = actli_union(feet, (actli_box){at->x, at->y, at->x, at->y});
    }
    actli_box span = actli_pad(feet, 0.5 * move->self.size.x, 0);
    span.top += move->self.size.y;
    if (move->self.sensors_unlisted || !actli_nearby_covers(&move->nearby, span)) {
        return false;
    }
    actli_box box = actli_body_box(move);
    uint32_t kept = 0;
    for (size_t i = 0; i < move->nearby.sensor_count; i++) {
        const actli_collider *sensor = actli_sensor(&move->nearby, i);
        if (sensor->moving || !actli_misses(&span, &sensor->bounds)) {
            uint32_t bit = actli_sensor_bit(&move->self.sensors, sensor->shape->tag);
            if (!bit) {
                return false;
            }
            kept |= actli_is_inside(sensor, &box) ? bit : 0;
        }
    }
    move->result->sensor_count = (uint8_t)actli_count_sensors(&move->self.sensors);
    return actli_are_all_sensors(kept, move->result->sensor_count);
}

void actli_report_sensors(actli_move *move) {
    if (!move->nearby.saw_sensor && !actli_has_sensors(&move->self.sensors)) {
        return;
    }
    if (stays_in_its_sensors(move)) {
        ACTLI_ASSERT(sweep_sensors(move) == 0);
    } else {
        sweep_sensors(move);
    }
    actli_probe_sensors(move);
}

size_t actl_mover_sensors(const actl_mover *mover, uint64_t tags[ACTL_MAX_SENSORS]) {
    return mover && tags ? actli_list_sensors(actli_sensors_of(mover), tags) : 0;
}

bool actl_mover_inside(const actl_mover *mover, uint64_t tag) {
    return mover && actli_sensor_bit(actli_sensors_of(mover), tag);
}
