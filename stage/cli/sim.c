// From flags to a level, a stage and its input.
#include <actionctl/game.h>
#include <actionctl/navigation.h>
#include <actionctl/save.h>
#include <actionctl/stage_brains.h>
#include <string.h>

#include "flags.h"

enum { DEFAULT_TICKS = 600 };

struct actl_sim {
    actli_arena arena;
    actli_settings settings; ///< A recording's, then the command line's, so that those win.
    const char *level_path;
    const char *default_level;
    const actl_backend *box2d;
    actl_stage_desc base; ///< The program's, and then the game's. Its `report_user` is always set.
    actl_stage_brain_desc brains;
    bool level_only;
    bool reported;            ///< The failure at hand has gone to `report`.
    bool stepping, destroyed; ///< A callback may destroy the run, which lasts to the step's end.

    actl_replay *replay;
    const actl_level *level;
    actl_level *owned_level; ///< `level`, unless the program has lent it.
    actl_stage *stage;
    uint32_t ticks;
    const char *save_path;
    uint32_t save_at;
};

const char *actl_sim_flag(const actl_sim *sim, const char *name) {
    for (size_t i = sim != NULL && name != NULL ? sim->settings.count : 0; i-- > 0;) {
        if (strcmp(sim->settings.items[i].name, name) == 0) {
            return sim->settings.items[i].value;
        }
    }
    return NULL;
}

static uint32_t count_flag(const actl_sim *sim, const char *name, uint32_t fallback) {
    const char *text = actl_sim_flag(sim, name);
    uint32_t count = 0;
    return text != NULL && actli_parse_count(text, &count) ? count : fallback;
}

static bool flag_is(const actl_sim *sim, const char *name, const char *value) {
    const char *text = actl_sim_flag(sim, name);
    return text != NULL && strcmp(text, value) == 0;
}

static actl_result check_usage(const actl_sim *sim, const actl_sim_desc *desc, actl_error *error) {
    if (sim->level_path == NULL && sim->default_level == NULL && sim->base.level == NULL &&
        desc->operands == NULL && actl_sim_flag(sim, "--input") == NULL) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "a level is needed");
    }
    if ((sim->save_path == NULL) != (actl_sim_flag(sim, "--save-at") == NULL)) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "--save and --save-at go together");
    }
    // Without --ticks, only an input file can make the run longer than the default.
    const bool open_ended = actl_sim_flag(sim, "--ticks") == NULL &&
                            (actl_sim_flag(sim, "--input") != NULL || sim->default_level != NULL);
    if (sim->save_path != NULL && sim->save_at >= sim->ticks && !open_ended) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT,
                          "--save-at %lu is never reached in a run of %lu ticks",
                          (unsigned long)sim->save_at, (unsigned long)sim->ticks);
    }
    if (flag_is(sim, "--body", "dynamic") && flag_is(sim, "--physics", "builtin")) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "--body dynamic needs --physics box2d");
    }
    return ACTL_OK;
}

static actl_result read_arguments(actl_sim *sim, const actl_sim_desc *desc, actl_error *error) {
    const char *level = NULL;
    const actl_result result =
        actli_read_command_line(desc, &level, &sim->arena, &sim->settings, error);
    if (result != ACTL_OK) {
        return result;
    }
    sim->level_path = actli_arena_text(&sim->arena, level);
    sim->default_level = actli_arena_text(&sim->arena, desc->default_level);
    sim->box2d = desc->box2d;
    sim->level_only = desc->level_only;
    sim->ticks = count_flag(sim, "--ticks", DEFAULT_TICKS);
    sim->save_path = actl_sim_flag(sim, "--save");
    sim->save_at = count_flag(sim, "--save-at", 0);
    return sim->arena.failed ? actli_fail_memory(error) : check_usage(sim, desc, error);
}

actl_sim *actl_sim_create(const actl_sim_desc *desc, actl_error *error) {
    actl_sim_desc copy;
    actl_stage_desc base = {0};
    if (actli_read_desc(&copy, sizeof copy, desc, error) != ACTL_OK ||
        (copy.stage != NULL && actli_read_desc(&base, sizeof base, copy.stage, error) != ACTL_OK)) {
        return NULL;
    }
    actli_arena arena = {.allocator = base.allocator};
    actl_sim *sim = actli_arena_allocate(&arena, 1, sizeof *sim);
    if (sim == NULL) {
        (void)actli_fail_memory(error);
        return NULL;
    }
    sim->arena = arena;
    sim->base = base;
    sim->base.size = sizeof base;
    sim->base.report_user = base.report_user != NULL ? base.report_user : base.user;
    if (read_arguments(sim, &copy, error) != ACTL_OK) {
        actl_sim_destroy(sim);
        return NULL;
    }
    return sim;
}

static void close_sim(actl_sim *sim) {
    actl_stage_destroy(sim->stage);
    actl_level_destroy(sim->owned_level);
    actl_replay_destroy(sim->replay);
    sim->stage = NULL;
    sim->level = sim->owned_level = NULL;
    sim->replay = NULL;
}

void actl_sim_destroy(actl_sim *sim) {
    if (sim != NULL && sim->stepping) {
        sim->destroyed = true;
    } else if (sim != NULL) {
        close_sim(sim);
        actli_arena_release(&sim->arena);
    }
}

static void add_setting(actli_arena *arena, actli_settings *settings, actl_setting setting) {
    setting = (actl_setting){.name = actli_arena_text(arena, setting.name),
                             .value = actli_arena_text(arena, setting.value)};
    (void)ACTLI_APPEND(arena, settings, setting);
}

static void warn_of_skipped_hashes(const actl_sim *sim) {
    actl_error warning;
    if (sim->base.report != NULL && actl_replay_skips_hashes(sim->replay, sim->stage, &warning)) {
        sim->base.report(&warning, sim->base.report_user);
    }
}

static actl_result open_game(actl_sim *sim, actl_error *error) {
    const char *path = actl_sim_flag(sim, "--game");
    const bool lazy_routes = sim->base.brains != NULL && sim->base.brains->lazy_routes;
    const actl_result result = path != NULL ? actl_game_load(path, &sim->base, error) : ACTL_OK;
    // When routes are built is the program's choice, as it changes no result.
    if (result == ACTL_OK && lazy_routes) {
        sim->brains = *sim->base.brains;
        sim->brains.lazy_routes = true;
        sim->base.brains = &sim->brains;
    }
    return result;
}

static actl_result open_replay(actl_sim *sim, actl_error *error) {
    const char *path = actl_sim_flag(sim, "--input");
    const actl_allocator *allocator = &sim->arena.allocator;
    sim->replay = path != NULL ? actl_replay_load(path, allocator, error)
                               : actl_replay_create(allocator, error);
    if (sim->replay == NULL) {
        return error->code;
    }
    actli_settings merged = {0};
    const actl_replay_header header = actl_replay_get_header(sim->replay);
    // The release that wrote version 1 played one level of a project, whose edges led nowhere.
    if (header.version == 1) {
        add_setting(&sim->arena, &merged, (actl_setting){.name = "--single-room", .value = ""});
    }
    for (size_t i = 0; i < header.setting_count; i++) {
        if (actli_check_recorded_flag(&header.settings[i], path, error) != ACTL_OK) {
            return error->code;
        }
        add_setting(&sim->arena, &merged, header.settings[i]);
    }
    for (size_t i = 0; i < sim->settings.count; i++) {
        add_setting(&sim->arena, &merged, sim->settings.items[i]);
    }
    if (sim->level_path == NULL) {
        sim->level_path =
            header.level != NULL ? actli_arena_text(&sim->arena, header.level) : sim->default_level;
    }
    if (sim->arena.failed) {
        return actli_fail_memory(error);
    }
    sim->settings = merged;
    sim->ticks = count_flag(sim, "--ticks",
                            header.is_recording ? actl_replay_length(sim->replay) : DEFAULT_TICKS);
    return sim->level_path != NULL || sim->base.level != NULL
               ? ACTL_OK
               : actli_fail_at(error, ACTL_ERROR_ARGUMENT, path, 0, 0,
                               "the file names no level, so one is needed");
}

static actl_result open_level(actl_sim *sim, actl_error *error) {
    if (sim->level_path == NULL) {
        sim->level = sim->base.level;
        return ACTL_OK;
    }
    actl_role_override *overrides =
        actli_arena_allocate(&sim->arena, sim->settings.count, sizeof *overrides);
    if (overrides == NULL) {
        return actli_fail_memory(error);
    }
    actl_level_desc desc = {
        .size = sizeof desc,
        .path = sim->level_path,
        .level_name = actl_sim_flag(sim, "--level"),
        .overrides = overrides,
        .report = sim->base.report,
        .user = sim->base.report_user,
        .allocator = sim->arena.allocator,
        .single_room = actl_sim_flag(sim, "--single-room") != NULL,
    };
    for (size_t i = 0; i < sim->settings.count; i++) {
        actl_role role = ACTL_ROLE_NONE;
        if (actli_flag_role(sim->settings.items[i].name, &role)) {
            overrides[desc.override_count++] =
                (actl_role_override){role, sim->settings.items[i].value};
        }
    }
    sim->level = sim->owned_level = actl_level_load(&desc, error);
    sim->reported = sim->level == NULL;
    return sim->level != NULL ? ACTL_OK : error->code;
}

/// Of two values for one parameter, the later wins.
static bool gather_params(actl_sim *sim, actl_stage_desc *desc) {
    size_t count = desc->params != NULL ? desc->param_count : 0;
    actl_param *params =
        actli_arena_allocate(&sim->arena, count + sim->settings.count, sizeof *params);
    for (size_t i = 0; params != NULL && i < count; i++) {
        params[i] = desc->params[i];
    }
    for (size_t i = 0; params != NULL && i < sim->settings.count; i++) {
        const actl_setting *setting = &sim->settings.items[i];
        actl_param param = {0};
        size_t length = 0;
        if (strcmp(setting->name, "--set") != 0 ||
            !actli_parse_param(setting->value, &param.name, &length, &param.value)) {
            continue;
        }
        param.name = actli_arena_string(&sim->arena, param.name, length);
        if (param.name == NULL) {
            return false;
        }
        size_t at = 0;
        while (at < count &&
               (params[at].name == NULL || strcmp(params[at].name, param.name) != 0)) {
            at++;
        }
        params[at] = param;
        count += at == count;
    }
    if (count > 0) {
        desc->params = params;
        desc->param_count = count;
    }
    return params != NULL;
}

static const char *text_flag(const actl_sim *sim, const char *name, const char *fallback) {
    const char *text = actl_sim_flag(sim, name);
    return text != NULL ? text : fallback;
}

static actl_result open_stage(actl_sim *sim, actl_error *error) {
    actl_stage_desc desc = sim->base;
    desc.level = sim->level;
    desc.dynamic_body = actl_sim_flag(sim, "--body") != NULL ? flag_is(sim, "--body", "dynamic")
                                                             : desc.dynamic_body;
    desc.physics = flag_is(sim, "--physics", "builtin") ? NULL : sim->box2d;
    if (sim->box2d == NULL && (flag_is(sim, "--physics", "box2d") || desc.dynamic_body)) {
        return actli_fail(error, ACTL_ERROR_UNSUPPORTED,
                          "this build has no Box2D back end. Install Box2D 3.1 or later, from "
                          "https://github.com/erincatto/box2d, and build again with "
                          "-Dbox2d=enabled; or play with --physics builtin");
    }
    desc.moveset = actl_sim_flag(sim, "--moveset") != NULL ? NULL : desc.moveset;
    desc.moveset_name = text_flag(sim, "--moveset", desc.moveset_name);
    desc.script = text_flag(sim, "--script", desc.script);
    desc.start = text_flag(sim, "--start", desc.start);
    desc.crowd = count_flag(sim, "--crowd", desc.crowd);
    desc.seed = count_flag(sim, "--seed", desc.seed);
    actl_vec2 spawn;
    desc.spawn = actli_parse_point(text_flag(sim, "--spawn", ""), &spawn) ? &spawn : desc.spawn;
    if (!gather_params(sim, &desc)) {
        return actli_fail_memory(error);
    }
    sim->stage = actl_stage_create(&desc, error);
    sim->reported = sim->stage == NULL;
    return sim->stage != NULL ? ACTL_OK : error->code;
}

/// Loads the save that --load names, or else the one in the recording.
static actl_result load_start(const actl_sim *sim, actl_error *error) {
    const char *path = actl_sim_flag(sim, "--load");
    if (path != NULL) {
        const actl_result result = actl_stage_load_file(sim->stage, path, error);
        return result == ACTL_OK ? actl_replay_set_start(sim->replay, sim->stage, error) : result;
    }
    const actl_replay_header header = actl_replay_get_header(sim->replay);
    if (header.save_size > 0 &&
        actl_stage_load(sim->stage, header.save, header.save_size, error) != ACTL_OK) {
        return actli_fail_at(error, error->code, actl_sim_flag(sim, "--input"), 0, 0, "%s",
                             error->message);
    }
    return ACTL_OK;
}

/// Whether a later setting makes this one pointless.
static bool is_superseded(const actli_settings *settings, size_t index) {
    const actl_setting *setting = &settings->items[index];
    actl_role role = ACTL_ROLE_NONE;
    const bool repeats =
        strcmp(setting->name, "--set") == 0 || actli_flag_role(setting->name, &role);
    for (size_t i = index + 1; i < settings->count; i++) {
        if (strcmp(settings->items[i].name, setting->name) == 0 &&
            (!repeats || strcmp(settings->items[i].value, setting->value) == 0)) {
            return true;
        }
    }
    return false;
}

static actl_result record_settings(actl_sim *sim, actl_error *error) {
    actli_settings recorded = {0};
    // The default depends on the build, and the recording may be played by another.
    if (actl_sim_flag(sim, "--physics") == NULL) {
        const char *physics = sim->box2d != NULL ? "box2d" : "builtin";
        add_setting(&sim->arena, &recorded, (actl_setting){.name = "--physics", .value = physics});
    }
    for (size_t i = 0; i < sim->settings.count; i++) {
        if (actli_flag_is_recorded(sim->settings.items[i].name) &&
            !is_superseded(&sim->settings, i)) {
            add_setting(&sim->arena, &recorded, sim->settings.items[i]);
        }
    }
    if (sim->arena.failed || actl_replay_set_run(sim->replay, sim->level_path, recorded.items,
                                                 recorded.count) != ACTL_OK) {
        return actli_fail_memory(error);
    }
    return ACTL_OK;
}

actl_result actl_sim_check_outputs(const actl_sim *sim, const actl_run_file *files, size_t count,
                                   actl_error *error) {
    if (sim == NULL || sim->level == NULL || (files == NULL && count > 0)) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the run is not open, or `files` is NULL");
    }
    const actl_run_file own[] = {
        {"--input", actl_sim_flag(sim, "--input"), ACTL_WRITE_NONE},
        {"--load", actl_sim_flag(sim, "--load"), ACTL_WRITE_NONE},
        {"--game", actl_sim_flag(sim, "--game"), ACTL_WRITE_NONE},
        {"--save", sim->save_path, ACTL_WRITE_SAVE},
    };
    const size_t total = count + ACTLI_COUNT(own);
    actl_run_file *all = actli_allocate(&sim->arena.allocator, total, sizeof *all);
    if (all == NULL) {
        return actli_fail_memory(error);
    }
    for (size_t i = 0; i < total; i++) {
        all[i] = i < count ? files[i] : own[i - count];
    }
    const actl_run_files_desc run = {
        .files = all, .file_count = total, .level = sim->level, .stage = sim->stage};
    const actl_result result = actl_check_outputs(&run, error);
    actli_release(&sim->arena.allocator, all);
    return result;
}

static actl_result check_save(actl_sim *sim, actl_error *error) {
    // A run that is loaded with the flags that made its save starts after --save-at.
    if (sim->save_at < actl_stage_tick(sim->stage)) {
        sim->save_path = NULL;
    }
    return actl_sim_check_outputs(sim, NULL, 0, error);
}

static actl_result forbid_actions(const actl_sim *sim, actl_error *error) {
    const char *actions = actl_sim_flag(sim, "--without");
    return actions ? actl_stage_forbid(sim->stage, actl_stage_find(sim->stage, "player"), actions,
                                       error)
                   : ACTL_OK;
}

actl_result actl_sim_open(actl_sim *sim, actl_error *error) {
    if (sim == NULL || sim->level != NULL) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the simulation is NULL, or already open");
    }
    actl_error failure = {0};
    sim->reported = false;
    actl_result result = open_replay(sim, &failure);
    result = result == ACTL_OK ? open_game(sim, &failure) : result;
    result = result == ACTL_OK ? open_level(sim, &failure) : result;
    if (!sim->level_only) {
        result = result == ACTL_OK ? open_stage(sim, &failure) : result;
        result = result == ACTL_OK ? load_start(sim, &failure) : result;
        result = result == ACTL_OK ? forbid_actions(sim, &failure) : result;
        result = result == ACTL_OK ? record_settings(sim, &failure) : result;
        result = result == ACTL_OK ? check_save(sim, &failure) : result;
    }
    if (result != ACTL_OK) {
        if (!sim->reported && sim->base.report != NULL) {
            sim->base.report(&failure, sim->base.report_user);
        }
        if (error != NULL) {
            *error = failure;
        }
        close_sim(sim);
        return result;
    }
    warn_of_skipped_hashes(sim);
    return ACTL_OK;
}

const actl_stage_desc *actl_sim_game(const actl_sim *sim) {
    return sim != NULL ? &sim->base : NULL;
}

const actl_level *actl_sim_level(const actl_sim *sim) {
    return sim != NULL ? sim->level : NULL;
}

actl_stage *actl_sim_stage(const actl_sim *sim) {
    return sim != NULL ? sim->stage : NULL;
}

actl_replay *actl_sim_replay(const actl_sim *sim) {
    return sim != NULL ? sim->replay : NULL;
}

uint32_t actl_sim_ticks(const actl_sim *sim) {
    return sim != NULL ? sim->ticks : 0;
}

actl_result actl_sim_step(actl_sim *sim, actl_error *error) {
    if (actl_sim_stage(sim) == NULL) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the run is not open");
    }
    if (sim->stepping) {
        return actli_fail(error, ACTL_ERROR_BUSY, "the stage is in the middle of a tick");
    }
    sim->stepping = true;
    // A scenario may have switched them on again.
    (void)forbid_actions(sim, NULL);
    actl_result result = actl_replay_step(sim->replay, sim->stage, error);
    sim->stepping = false;
    if (sim->destroyed) {
        actl_sim_destroy(sim);
    } else if (result == ACTL_OK && sim->save_path != NULL &&
               actl_stage_tick(sim->stage) - 1 == sim->save_at) {
        result = actl_stage_save_file(sim->stage, sim->save_path, error);
    }
    return result;
}

actl_result actl_sim_restart_replay(actl_sim *sim, actl_error *error) {
    const actl_result result =
        actl_replay_set_start(actl_sim_replay(sim), actl_sim_stage(sim), error);
    if (result == ACTL_OK) {
        actl_replay_truncate(actl_sim_replay(sim), 0);
    }
    return result;
}
