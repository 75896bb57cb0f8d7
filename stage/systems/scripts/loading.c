// Loading a stage's scripts. Each room may name its own, and one that names none shares the first
// room's that does. They all run on one runner, so flags, items and running scenes last.
#include "scripts.h"

#include <actionctl/rooms.h>
#include <string.h>

/// Other engines' maps have `script` properties of their own.
static const char *script_named_by(const actl_level *room) {
    const char *name =
        room ? actl_level_text(actl_level_get_info(room)->properties, "script", "") : "";
    const char *extension = strrchr(name, '.');
    return extension && !strcmp(extension, ".actl") ? name : NULL;
}

static actl_script *script_of(const actli_script_pair *pair) {
    return pair->game ? pair->game : pair->level;
}

static void destroy_pair(const actli_script_pair *pair) {
    actl_script_destroy(pair->game);
    actl_script_destroy(pair->level);
}

/// `extension` is as for actli_stage_read. With no path, the script has no scenarios of its own.
static actl_script *load_file(const actli_scripting *self, const char *path, const char *extension,
                              const actl_script *extends, actl_error *error) {
    actl_script_desc desc = self->desc;
    desc.path = path;
    desc.extends = extends;
    if (!path) {
        return actl_script_create(&desc, error);
    }
    char *text = actli_stage_read(self->stage, path, extension, &desc.length, error);
    desc.text = text;
    actl_script *script = text ? actl_script_create(&desc, error) : NULL;
    actli_release(&actli_stage_arena(self->stage)->allocator, text);
    if (script && actli_script_load_movesets(self->stage, script, error) != ACTL_OK) {
        actl_script_destroy(script);
        return NULL;
    }
    return script;
}

/// On an error, the scripts that were there stay.
static actl_result load_pair(const actli_scripting *self, actli_script_pair *pair,
                             actl_error *error) {
    actli_script_pair next = {.level_path = pair->level_path};
    if (next.level_path) {
        next.level = load_file(self, next.level_path, ".actl", NULL, error);
        if (!next.level) {
            return error->code;
        }
    }
    if (self->game_path || !next.level) {
        next.game = load_file(self, self->game_path, NULL, next.level, error);
        if (!next.game) {
            destroy_pair(&next);
            return error->code;
        }
    }
    destroy_pair(pair);
    *pair = next;
    return ACTL_OK;
}

/// The pair for a room's file, which it loads if that is new. NULL means no memory.
static actli_script_pair *find_pair(actli_scripting *self, const char *name, actl_error *error) {
    const char *path = actli_stage_path(self->stage, name);
    if (!path || !actli_stage_watch(self->stage, path)) {
        return NULL;
    }
    for (size_t i = 0; i < self->pair_count; i++) {
        if (!strcmp(self->pairs[i].level_path, path)) {
            return &self->pairs[i];
        }
    }
    actli_script_pair *pair = &self->pairs[self->pair_count++];
    pair->level_path = path;
    if (load_pair(self, pair, error) == ACTL_OK) {
        return pair;
    }
    pair->fault = actli_arena_copy(actli_stage_arena(self->stage), error, 1, sizeof *error);
    return pair->fault && error->code != ACTL_ERROR_MEMORY ? pair : NULL;
}

/// The runner's memory is claimed once, so every script is made for the largest that any would
/// like.
static actl_result share_capacity(actli_scripting *self, actl_error *error) {
    for (size_t i = 0; i < self->pair_count; i++) {
        const size_t capacity = actl_script_capacity(script_of(&self->pairs[i]));
        self->desc.capacity =
            capacity > self->desc.capacity || i == 0 ? capacity : self->desc.capacity;
    }
    for (size_t i = 0; i < self->pair_count; i++) {
        actli_script_pair *pair = &self->pairs[i];
        if (!pair->fault && actl_script_capacity(script_of(pair)) != self->desc.capacity &&
            load_pair(self, pair, error) != ACTL_OK) {
            return error->code;
        }
    }
    return ACTL_OK;
}

actl_result actli_load_scripts(actli_scripting *self, bool required, actl_error *error) {
    const actl_level *first = actl_stage_level(self->stage);
    const size_t count = actl_level_room_count(first);
    actli_arena *arena = actli_stage_arena(self->stage);
    self->rooms = actli_arena_allocate(arena, count, sizeof *self->rooms);
    self->pairs = actli_arena_allocate(arena, count + 1, sizeof *self->pairs);
    if (arena->failed) {
        return actli_fail_memory(error);
    }
    actli_script_pair *shared = NULL;
    for (size_t i = 0; i < count; i++) {
        const char *name = script_named_by(actl_level_room_at(first, i));
        actli_script_pair *pair = self->rooms[i].scripts =
            name ? find_pair(self, name, error) : NULL;
        if (name && !pair) {
            return actli_fail_memory(error);
        }
        if (pair && pair->fault && i == actl_level_room_index(first)) {
            *error = *pair->fault;
            return error->code;
        }
        shared = !shared && pair && !pair->fault ? pair : shared;
    }
    if (self->game_path && !actli_stage_watch(self->stage, self->game_path)) {
        return actli_fail_memory(error);
    }
    if (!shared && required) {
        shared = &self->pairs[self->pair_count++];
        if (load_pair(self, shared, error) != ACTL_OK) {
            return error->code;
        }
    }
    for (size_t i = 0; i < count; i++) {
        self->rooms[i].scripts = self->rooms[i].scripts ? self->rooms[i].scripts : shared;
    }
    return share_capacity(self, error);
}

actl_result actli_reload_scripts(actli_scripting *self, const char *path, actl_error *error) {
    const bool is_games = self->game_path && !strcmp(self->game_path, path);
    actl_result result = ACTL_OK;
    for (size_t i = 0; result == ACTL_OK && i < self->pair_count; i++) {
        actli_script_pair *pair = &self->pairs[i];
        if (!pair->fault && (is_games || (pair->level_path && !strcmp(pair->level_path, path)))) {
            result = load_pair(self, pair, error);
        }
    }
    actli_use_room_script(self);
    return result;
}

void actli_destroy_scripts(actli_scripting *self) {
    for (size_t i = 0; i < self->pair_count; i++) {
        destroy_pair(&self->pairs[i]);
    }
}

void actli_use_room_script(actli_scripting *self) {
    self->room = &self->rooms[actl_level_room_index(actl_stage_level(self->stage))];
    self->script = self->room->scripts ? script_of(self->room->scripts) : NULL;
}
