// `actionctl check LEVEL`: loads a stage as `sim` does, and checks all that it is made of together.
#include "check.h"

#include <actionctl/rooms.h>
#include <actionctl/stage_brains.h>
#include <ctype.h>

bool check_has_extension(const char *file, const char *extensions) {
    const char *dot = strrchr(file, '.');
    char lower[8] = "";
    for (size_t i = 0; dot && dot[i + 1] && i + 1 < sizeof lower; i++) {
        lower[i] = (char)tolower((unsigned char)dot[i + 1]);
    }
    return actli_is_one_of(lower, extensions);
}

static void check_story(checker *job, actl_sim *sim) {
    story game = {
        .scope = job->game ? STORY_GAME : STORY_LEVEL, .report = check_note_problem, .user = job};
    if (actl_sim_flag(sim, "--start")) {
        story_add_start(&game, actl_sim_flag(sim, "--start"));
    }
    story_add_stage(&game, actl_sim_stage(sim));
    story_check(&game);
    job->scenarios = game.scenario_count;
    actli_arena_release(&game.arena);
}

/// This adds the remarks that the stage leaves out.
static void remark_on_brain(checker *job, const char *path, const char *text, size_t length) {
    actl_brain_desc desc = {
        .text = text, .length = length, .path = path, .report = check_note, .report_user = job};
    check_add_bindings(job->game, &job->arena, &desc);
    actl_brain_destroy(actl_brain_create(&desc, NULL));
    job->brains++;
}

/// The stage has reported the file's faults already.
static void prove_movesets(checker *job, const char *path, const char *text, size_t length) {
    actl_moveset_text_desc desc = check_language(job->game, &job->arena);
    desc.path = path;
    (void)actl_moveset_visit(text, length, &desc, check_prove, job, NULL);
}

static void add_override(checker *job, actl_param param) {
    for (size_t i = 0; i < job->overrides.count; i++) {
        const actl_param *known = &job->overrides.items[i];
        if (known->value == param.value && strcmp(known->name, param.name) == 0) {
            return;
        }
    }
    *(actl_param *)must_have(ACTLI_PUSH(&job->arena, &job->overrides)) = param;
}

static void add_room_overrides(checker *job, const actl_level *room) {
    const actl_level_object *object;
    for (size_t i = 0; (object = actl_level_object_at(room, i)) != NULL; i++) {
        const actl_level_property *property;
        for (size_t k = 0; (property = actl_level_property_at(object->properties, k)); k++) {
            if (property->is_number && strncmp(property->name, "set.", strlen("set.")) == 0) {
                add_override(
                    job, (actl_param){property->name + strlen("set."), (float)property->number});
            }
        }
    }
}

/// An action that a file's own values switch off is not dead if the level or --set switches it on.
static void find_overrides(checker *job, const actl_sim *sim) {
    const actl_stage *stage = actl_sim_stage(sim);
    const actl_level *level = actl_stage_level(stage);
    add_room_overrides(job, level);
    for (size_t i = 0; i < actl_level_room_count(level); i++) {
        if (actl_level_room_at(level, i)) {
            add_room_overrides(job, actl_level_room_at(level, i));
        }
    }
    actl_actor_info player;
    if (actl_sim_flag(sim, "--set") &&
        actl_stage_actor(stage, actl_stage_find(stage, "player"), &player) == ACTL_OK) {
        const actl_moveset_desc *desc = actl_moveset_describe(player.moveset);
        for (size_t i = 0; i < desc->param_count; i++) {
            add_override(job, desc->params[i]);
        }
    }
}

static void check_rooms(checker *job, const actl_level *level) {
    check_properties(job, level);
    for (size_t i = 0; i < actl_level_room_count(level); i++) {
        const actl_level *room = actl_level_room_at(level, i);
        if (room && room != level) {
            check_properties(job, room);
        }
    }
}

static void check_files(checker *job, const actl_stage *stage) {
    const char *path;
    for (size_t i = 0; (path = actl_stage_file_at(stage, i)) != NULL; i++) {
        size_t length;
        actl_error error;
        char *text = actli_read_file(NULL, path, ACTL_MAX_TEXT_BYTES, &length, &error);
        if (!text) {
            check_note(&error, job);
        } else if (check_has_extension(path, "brain")) {
            remark_on_brain(job, path, text, length);
        } else {
            prove_movesets(job, path, text, length);
        }
        actli_release(NULL, text);
    }
}

/// A level's own path is that of its first room, so a world goes by the argument that names it.
static const char *name_of_level(const actl_sim *sim, int count, const char *const *arguments) {
    for (int i = 0; i < count; i++) {
        if (check_has_extension(arguments[i], "world")) {
            return arguments[i];
        }
    }
    return actl_level_get_info(actl_stage_level(actl_sim_stage(sim)))->path;
}

int check_level(const tool_command *command, int count, const char *const *arguments) {
    checker job = {0};
    const actl_flag flags[] = {{.name = "--json", .given = &job.json}};
    const actl_stage_brain_desc brains = {.lazy_routes = true};
    const actl_sim_desc desc = {
        .arguments = arguments,
        .argument_count = (size_t)count,
        .flags = flags,
        .flag_count = ACTLI_COUNT(flags),
        .stage = &(actl_stage_desc){.report = check_note, .user = &job, .brains = &brains}};
    actl_sim *sim = NULL;
    int status = tool_sim_create_from(command, desc, &sim);
    if (status == TOOL_OK) {
        check_begin(&job);
        if (actl_sim_open(sim, NULL) == ACTL_OK) {
            job.file = name_of_level(sim, count, arguments);
            job.game = actl_sim_flag(sim, "--game") ? actl_sim_game(sim) : NULL;
            check_story(&job, sim);
            // A game's own code may read any property.
            if (!job.game) {
                check_rooms(&job, actl_stage_level(actl_sim_stage(sim)));
            }
            find_overrides(&job, sim);
            check_files(&job, actl_sim_stage(sim));
        }
        status = check_end(&job);
    }
    actl_sim_destroy(sim);
    return status;
}
