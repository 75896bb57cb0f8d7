// Loading a game's shared library.
#include <actionctl/game.h>
#include <string.h>

#include "os.h"

static const actl_game *open_game(const char *path, actl_error *error) {
    // The system would look for a bare name among its own libraries, and not in the working folder.
    char real[ACTLI_PATH_SIZE];
    if (actl_file_type_of(path) != ACTL_FILE_REGULAR ||
        !actl_file_real_path(path, real, sizeof real)) {
        (void)actli_fail_at(error, ACTL_ERROR_FILE, path, 0, 0,
                            "cannot load the game: there is no such file");
        return NULL;
    }
    char cause[ACTLI_CAUSE_SIZE];
    void *library = actli_open_library(real, cause);
    if (library == NULL) {
        (void)actli_fail_at(error, ACTL_ERROR_FILE, path, 0, 0, "cannot load the game: %s", cause);
        return NULL;
    }
    const actl_game *game = actli_library_symbol(library, "actl_game_entry");
    if (game == NULL) {
        (void)actli_fail_at(error, ACTL_ERROR_FORMAT, path, 0, 0,
                            "the library is no game: add ACTL_GAME(describe); to one of its "
                            "files, from <actionctl/game.h>");
    } else if (strcmp(game->version, ACTL_VERSION) != 0 ||
               game->desc_size != sizeof(actl_stage_desc)) {
        (void)actli_fail_at(error, ACTL_ERROR_UNSUPPORTED, path, 0, 0,
                            "the game was compiled with the headers of actionctl %s, which differ "
                            "from those of this program (" ACTL_VERSION "): compile it again",
                            game->version);
        return NULL;
    } else if (game->linked_version() != actl_version()) {
        // The stage finds its systems by their addresses, which differ in a second copy.
        (void)actli_fail_at(error, ACTL_ERROR_UNSUPPORTED, path, 0, 0,
                            "the game has a copy of actionctl of its own, and must use this "
                            "program's: link it with no static actionctl library");
        return NULL;
    }
    return game;
}

actl_result actl_game_load(const char *path, actl_stage_desc *desc, actl_error *error) {
    if (path == NULL || desc == NULL) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the path or the descriptor is NULL");
    }
    actl_error unwanted;
    error = error != NULL ? error : &unwanted;
    const actl_game *game = open_game(path, error);
    if (game == NULL) {
        return error->code;
    }
    const actl_stage_desc own = *desc;
    *desc = (actl_stage_desc){0};
    game->describe(desc);
    desc->size = sizeof *desc;
    desc->level = own.level;
    desc->physics = own.physics;
    desc->allocator = own.allocator;
    desc->report = own.report;
    desc->report_user = own.report_user != NULL ? own.report_user : own.user;
    desc->language = desc->language != NULL ? desc->language : own.language;
    desc->scripting = desc->scripting != NULL ? desc->scripting : own.scripting;
    desc->brains = desc->brains != NULL ? desc->brains : own.brains;
    return ACTL_OK;
}
