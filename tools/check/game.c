// The words that a file may use: the stock ones, and those of the library that --game names.
#include "check.h"

#include <actionctl/game.h>
#include <actionctl/stage_brains.h>

int check_load_game(const char *path, actl_stage_desc *game) {
    actl_error error;
    return path ? tool_status(actl_game_load(path, game, &error), &error) : TOOL_OK;
}

actl_moveset_text_desc check_language(const actl_stage_desc *game, actli_arena *arena) {
    actl_moveset_text_desc desc = {0};
    if (game && game->language) {
        desc = *game->language;
    }
    desc.name = NULL;
    desc.report = NULL;
    desc.params = must_format(arena, "%s %s", ACTL_STAGE_PARAMS, desc.params ? desc.params : "");
    desc.allow_unbound = !game;
    return desc;
}

static void *concatenate(actli_arena *arena, const void *first, size_t first_count,
                         const void *second, size_t second_count, size_t size) {
    char *all = must_allocate(arena, first_count + second_count, size);
    if (first) {
        memcpy(all, first, first_count * size);
    }
    memcpy(all + first_count * size, second, second_count * size);
    return all;
}

void check_add_steps(const actl_stage_desc *game, actli_arena *arena, actl_script_desc *desc) {
    const actl_stage_script_desc own =
        game && game->scripting ? *game->scripting : (actl_stage_script_desc){0};
    size_t count;
    const actl_step_desc *stock = actl_stage_script_steps(&count);
    desc->steps = concatenate(arena, own.steps, own.step_count, stock, count, sizeof *stock);
    desc->step_count = own.step_count + count;
    desc->check_only = !game;
}

void check_add_bindings(const actl_stage_desc *game, actli_arena *arena, actl_brain_desc *desc) {
    const actl_stage_brain_desc own =
        game && game->brains ? *game->brains : (actl_stage_brain_desc){0};
    size_t count;
    const actl_brain_binding *stock = actl_stage_brain_bindings(&count);
    desc->bindings =
        concatenate(arena, own.bindings, own.binding_count, stock, count, sizeof *stock);
    desc->binding_count = own.binding_count + count;
    desc->allow_unbound = !game;
}
