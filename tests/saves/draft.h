// A Tiled map that a test can edit as a designer would, between a save and its load.
#ifndef TESTS_SAVES_DRAFT_H
#define TESTS_SAVES_DRAFT_H

#include "scenes.h"

enum { DRAFT_CAPACITY = 128, DRAFT_WIDTH = 60, DRAFT_HEIGHT = 20 };

/// In metres, with y up. A spawn or an actor is a point, and so has no size.
typedef struct thing {
    const char *class_name; ///< NULL once it is deleted.
    float x, y, width, height;
    char name[16];
    char properties[256];
} thing;

/// A thing's id is its index plus 1.
typedef struct draft {
    const char *path;
    const char *save_id;
    int left, below; ///< Columns and rows that a resize has added there.
    bool reversed;   ///< The order of the objects in the file.
    int count;
    thing things[DRAFT_CAPACITY];
} draft;

/// It is named by its class and id.
static inline thing *draft_add(draft *map, const char *class_name, float x, float y, float width,
                               float height) {
    thing *added = &map->things[map->count++];
    *added = (thing){.class_name = class_name, .x = x, .y = y, .width = width, .height = height};
    (void)snprintf(added->name, sizeof added->name, "%.10s%d", class_name, map->count % 1000);
    return added;
}

static inline void draft_set(thing *object, const char *property, const char *value) {
    const size_t length = strlen(object->properties);
    (void)snprintf(object->properties + length, sizeof object->properties - length,
                   "<property name='%s' value='%s'/>", property, value);
}

enum { DRAFT_SLABS = 6, DRAFT_SLAB_WIDTH = DRAFT_WIDTH / DRAFT_SLABS };

/// Slabs of floor whose top is at 2, and after them a spawn at x = 2.
static inline draft draft_start(void) {
    draft map = {.path = "game/one.tmx"};
    for (int i = 0; i < DRAFT_SLABS; i++) {
        draft_add(&map, "solid", (float)(i * DRAFT_SLAB_WIDTH), 0, DRAFT_SLAB_WIDTH, 2);
    }
    draft_add(&map, "spawn", 2, 2, 0, 0);
    return map;
}

static inline actl_level *draft_level(const draft *map) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    (void)fprintf(out,
                  "<map orientation='orthogonal' width='%d' height='%d' tilewidth='16' "
                  "tileheight='16'><properties><property name='save_id' value='%s'/></properties>"
                  "<objectgroup name='things'>\n",
                  DRAFT_WIDTH + map->left, DRAFT_HEIGHT + map->below,
                  map->save_id != NULL ? map->save_id : "");
    for (int i = 0; i < map->count; i++) {
        const int index = map->reversed ? map->count - 1 - i : i;
        const thing *it = &map->things[index];
        if (it->class_name != NULL) {
            (void)fprintf(out,
                          "<object id='%d' type='%s' name='%s' x='%g' y='%g' width='%g' "
                          "height='%g'><properties>%s</properties></object>\n",
                          index + 1, it->class_name, it->name, (it->x + (float)map->left) * 16,
                          (DRAFT_HEIGHT - it->y - it->height) * 16, it->width * 16, it->height * 16,
                          it->properties);
        }
    }
    (void)fputs("</objectgroup></map>", out);
    cr_assert_eq(fclose(out), 0);
    actl_error error;
    actl_level *level = actl_level_load(
        &(actl_level_desc){.path = map->path, .data = text, .data_size = size}, &error);
    cr_assert_not_null(level, "%s", error.message);
    free(text);
    return level;
}

static inline play draft_play(const draft *map, const actl_backend *physics, const char *input) {
    return play_start(draft_level(map), (actl_stage_desc){.physics = physics}, input);
}

/// Ends `run`, and gives a game of `map` with its save loaded.
static inline play draft_patch(play *run, const draft *map, const actl_backend *physics,
                               const char *input) {
    return continue_in(run, draft_play(map, physics, input));
}

static inline actl_object_state draft_state(const play *run, const thing *object) {
    size_t index = 0;
    while (strcmp(actl_level_object_at(run->level, index)->name, object->name) != 0) {
        index++;
    }
    actl_object_state state = {0};
    (void)actl_stage_object(run->stage, index, &state);
    return state;
}

#endif
