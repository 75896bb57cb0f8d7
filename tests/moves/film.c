#include "film.h"

#include <stdio.h>

#if ACTL_WITH_BOX2D
#include <actionctl/box2d.h>
#endif

play start_take(take scene) {
    size_t count = 0;
    while (count < COUNT(scene.params) && scene.params[count].name) {
        count++;
    }
    actl_stage_desc desc = {
        .moveset = scene.custom,
        .moveset_name = scene.moveset,
        .params = scene.params,
        .param_count = count,
        .spawn = scene.spawn.x != 0 ? &scene.spawn : NULL,
        .physics = scene.physics,
    };
    const char *map = scene.level ? scene.level : FLAT;
    actl_level *level = ascii_level_with(map, scene.objects ? scene.objects : "");
    return play_start(level, desc, scene.input ? scene.input : "");
}

frame frame_of(const play *run, actl_actor actor) {
    actl_actor_info info = play_actor(run, actor);
    actl_active active = actl_get_active(info.moveset, info.controller, 0);
    frame now = {.x = info.body.position.x,
                 .y = info.body.position.y,
                 .vx = info.body.velocity.x,
                 .vy = info.body.velocity.y,
                 .body = info.body,
                 .facing = active.facing};
    snprintf(now.action, sizeof now.action, "%s", active.name ? active.name : "");
    snprintf(now.phase, sizeof now.phase, "%s", active.phase_name ? active.phase_name : "");
    actl_stage_combat_info(run->stage, actor, &now.combat);
    return now;
}

const film *record(take scene) {
    static film films[5];
    static size_t made;
    film *movie = &films[made++ % COUNT(films)];
    movie->count = scene.ticks != 0 ? scene.ticks : 120;
    cr_assert_leq(movie->count, MAX_FILM_TICKS);
    play run = start_take(scene);
    movie->start = frame_of(&run, run.player);
    for (int tick = 0; tick < movie->count; tick++) {
        play_step(&run);
        movie->end = movie->at[tick] = frame_of(&run, run.player);
    }
    play_end(&run);
    return movie;
}

int first_tick(const film *movie, const char *action, int from) {
    for (int tick = from; tick < movie->count; tick++) {
        if (strcmp(movie->at[tick].action, action) == 0) {
            return tick;
        }
    }
    return -1;
}

int ticks_of(const film *movie, const char *action) {
    int count = 0;
    for (int tick = 0; tick < movie->count; tick++) {
        count += strcmp(movie->at[tick].action, action) == 0;
    }
    return count;
}

int runs_of(const film *movie, const char *action) {
    int count = 0;
    bool running = false;
    for (int tick = 0; tick < movie->count; tick++) {
        bool now = strcmp(movie->at[tick].action, action) == 0;
        count += now && !running;
        running = now;
    }
    return count;
}

int apex_tick(const film *movie) {
    int apex = 0;
    for (int tick = 0; tick < movie->count; tick++) {
        apex = movie->at[tick].y > movie->at[apex].y ? tick : apex;
    }
    return apex;
}

float rise_of(const film *movie) {
    return movie->at[apex_tick(movie)].y - movie->start.y;
}

const actl_backend *backend_at(size_t index) {
#if ACTL_WITH_BOX2D
    if (index == 1) {
        return actl_box2d_backend();
    }
#endif
    return index == 0 ? actl_builtin_backend() : NULL;
}

actl_moveset *parse_moveset(const char *text) {
    actl_error error;
    actl_moveset *moveset = actl_moveset_parse(text, strlen(text), NULL, &error);
    cr_assert_not_null(moveset, "line %d: %s", error.line, error.message);
    return moveset;
}
