// The level: a room 32 m wide, with a place to try each of the hero's moves.
#include "game.h"

const actl_vec2 level_spawns[ACTOR_COUNT] = {{5.5F, 0}, {10.5F, 0}, {26.5F, 2}};

static const actl_vec2 slope[] = {{12.5F, 0}, {16.5F, 0}, {16.5F, 2}};

static const actl_shape_desc shapes[] = {
    // The floor, the two walls and the roof.
    {.tag = LOOK_ROCK, .box = {{0, -20}, {16.5F, 0}}},
    {.tag = LOOK_ROCK, .box = {{-20, -20}, {0, 32}}},
    {.tag = LOOK_ROCK, .box = {{32, -20}, {52, 32}}},
    {.tag = LOOK_ROCK, .box = {{0, 11.5F}, {32, 32}}},
    // A shaft to wall-jump up, with a gap to crawl in by. A ladder leads to the same roof.
    {.tag = LOOK_ROCK, .box = {{2.4F, 0.7F}, {3.8F, 7}}},
    {.tag = LOOK_ROCK, .box = {{3.8F, 6}, {7, 7}}},
    {.tag = LOOK_LADDER, .kind = ACTL_SHAPE_LADDER, .box = {{7, 0}, {8, 7}}},
    {.tag = LOOK_PLANK, .kind = ACTL_SHAPE_ONEWAY, .box = {{7, 7}, {8, 7}}, .ladder_length = 7},
    {.tag = LOOK_PLANK, .kind = ACTL_SHAPE_ONEWAY, .box = {{9.2F, 2.7F}, {12, 2.7F}}},
    {.tag = LOOK_PLANK, .kind = ACTL_SHAPE_ONEWAY, .box = {{12.6F, 4.6F}, {15.4F, 4.6F}}},
    // A slope up to a pool, and its far bank.
    {.tag = LOOK_ROCK, .vertices = slope, .vertex_count = ACTL_COUNT(slope)},
    {.tag = LOOK_ROCK, .box = {{16.5F, -20}, {18.5F, 2}}},
    {.tag = LOOK_ROCK, .box = {{18.5F, -20}, {24, -1}}},
    {.tag = LOOK_WATER, .kind = ACTL_SHAPE_WATER, .box = {{18.5F, -1}, {24, 1.6F}}},
    {.tag = LOOK_ROCK, .box = {{24, -20}, {29.5F, 2}}},
    // A cliff whose ledge a full jump just reaches, and an icy island.
    {.tag = LOOK_ROCK, .box = {{29.5F, -20}, {32, 5.8F}}},
    {.tag = LOOK_ICE, .box = {{23.5F, 7.2F}, {27.5F, 8}}},
};

/// Each goes `travel` and back in `period` seconds.
static const struct {
    actl_bounds box;
    actl_vec2 travel;
    double period;
} platforms[PLATFORM_COUNT] = {
    {{{9, 7}, {11.4F, 7}}, {7, 0}, 8},
    {{{20, 3.4F}, {22.4F, 3.4F}}, {0, 4.2F}, 6},
};

/// A platform's place follows from the time and not from the tick, so that it stays under its rider
/// when an edit changes the tick rate.
static actl_vec2 offset_at(size_t platform, double seconds) {
    const double phase = fmod(seconds / platforms[platform].period, 1);
    const float leg = (float)(1 - fabs(2 * phase - 1));
    const float eased = leg * leg * (3 - 2 * leg);
    return (actl_vec2){platforms[platform].travel.x * eased, platforms[platform].travel.y * eased};
}

level level_create(int32_t tick_rate, double seconds, actl_error *error) {
    level self = {.world = actl_world_create(&(actl_world_desc){.tick_rate = tick_rate}, error),
                  .tick_rate = tick_rate};
    bool good = self.world != NULL;
    for (size_t i = 0; good && i < ACTL_COUNT(shapes); i++) {
        actl_shape_desc shape = shapes[i];
        shape.material = shape.tag == LOOK_ICE ? actl_material("ice") : 0;
        good = actl_world_add(self.world, &shape, error) != 0;
    }
    for (size_t i = 0; good && i < PLATFORM_COUNT; i++) {
        const actl_shape_desc shape = {
            .tag = LOOK_LIFT, .kind = ACTL_SHAPE_ONEWAY, .box = platforms[i].box, .movable = true};
        const actl_pose pose = {.offset = offset_at(i, seconds)};
        self.platforms[i] = actl_world_add(self.world, &shape, error);
        good = actl_world_set_pose(self.world, self.platforms[i], &pose) == ACTL_OK;
    }
    if (!good) {
        actl_world_destroy(self.world);
        self.world = NULL;
    }
    return self;
}

void level_step(const level *self, double seconds) {
    for (size_t i = 0; i < PLATFORM_COUNT; i++) {
        const actl_vec2 goal = offset_at(i, seconds);
        actl_pose pose;
        actl_world_get_pose(self->world, self->platforms[i], &pose);
        pose.velocity = (actl_vec2){(goal.x - pose.offset.x) * (float)self->tick_rate,
                                    (goal.y - pose.offset.y) * (float)self->tick_rate};
        actl_world_set_pose(self->world, self->platforms[i], &pose);
    }
    actl_world_step(self->world);
}

bool level_contains(actl_vec2 feet) {
    return feet.x > 0 && feet.x < 32 && feet.y > -2 && feet.y < 12;
}
