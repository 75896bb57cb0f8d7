// Quick saves. Levels with one file name share a row of numbered slots, and beside each slot's save
// is a note with the path of the level that it belongs to.
#include "app/outputs.h"

#include <actionctl/save.h>

#include <stdio.h>
#include <string.h>

enum { MAX_SLOTS = 999 };

typedef enum slot_state {
    SLOT_FREE,
    SLOT_OWN,
    SLOT_TAKEN,  ///< By another level.
    SLOT_ORPHAN, ///< Its save has no note, or its level has moved. It may be this level's.
} slot_state;

typedef struct slots {
    char stem[PATH_BYTES - 32]; ///< What the paths of all the slots start with.
    char level[PATH_BYTES];     ///< The real path of this level's file.
} slots;

typedef struct slot {
    char save[PATH_BYTES], note[PATH_BYTES];
    slot_state state;
} slot;

static slots slots_of(const app *app) {
    const actl_level_info *level = actl_level_get_info(actl_sim_level(app->session->sim));
    char name[256];
    snprintf(name, sizeof name, "%.120s%s%.100s", level->path + strlen(level->folder),
             *level->name ? "-" : "", level->name);
    for (char *slash = strpbrk(name, "/\\"); slash; slash = strpbrk(slash, "/\\")) {
        *slash = '-';
    }
    char stem[PATH_BYTES];
    user_file(name, stem);
    slots row;
    SDL_strlcpy(row.stem, stem, sizeof row.stem);
    if (!actl_file_real_path(level->path, row.level, sizeof row.level)) {
        SDL_strlcpy(row.level, level->path, sizeof row.level);
    }
    return row;
}

static slot slot_at(const slots *row, int number) {
    char suffix[16] = "";
    if (number > 1) {
        snprintf(suffix, sizeof suffix, ".%d", number);
    }
    slot found = {.state = SLOT_FREE};
    snprintf(found.save, sizeof found.save, "%s%s.save", row->stem, suffix);
    snprintf(found.note, sizeof found.note, "%s%s.level", row->stem, suffix);
    if (actl_file_type_of(found.save) == ACTL_FILE_MISSING) {
        return found;
    }
    char *owner = SDL_LoadFile(found.note, NULL);
    if (owner && strcmp(owner, row->level) == 0) {
        found.state = SLOT_OWN;
    } else {
        found.state = actl_file_type_of(owner) == ACTL_FILE_MISSING ? SLOT_ORPHAN : SLOT_TAKEN;
    }
    SDL_free(owner);
    return found;
}

static bool find_slot(const slots *row, slot_state state, slot *found) {
    for (int number = 1; number <= MAX_SLOTS; number++) {
        *found = slot_at(row, number);
        if (found->state == state) {
            return true;
        }
    }
    return false;
}

static bool write_slot(const app *app, const slots *row, const slot *slot, actl_error *error) {
    const char *label = "the quick save";
    return app_may_write(app, (actl_run_file){label, slot->save, ACTL_WRITE_SAVE}, error) &&
           app_may_write(app, (actl_run_file){label, slot->note, ACTL_WRITE_OTHER}, error) &&
           actl_file_replace(slot->note, row->level, strlen(row->level), error) == ACTL_OK &&
           actl_stage_save_file(app->session->stage, slot->save, error) == ACTL_OK;
}

void app_quick_save(app *app) {
    const slots row = slots_of(app);
    actl_error error = {.code = ACTL_ERROR_CAPACITY,
                        .message = "too many levels of this name have a quick save"};
    slot slot;
    if ((find_slot(&row, SLOT_OWN, &slot) || find_slot(&row, SLOT_FREE, &slot)) &&
        write_slot(app, &row, &slot, &error)) {
        hud_notify(&app->hud, false, "Saved", slot.save);
    } else {
        app_show_error(app, &error);
    }
}

// A save of another level is refused, so orphans can be tried one by one, from the latest slot.
static bool load_orphan(app *app, const slots *row, slot *loaded, actl_error *error) {
    for (int number = MAX_SLOTS; number >= 1; number--) {
        *loaded = slot_at(row, number);
        if (loaded->state == SLOT_ORPHAN &&
            session_load(app->session, loaded->save, error) == ACTL_OK) {
            return true;
        }
    }
    return false;
}

void app_quick_load(app *app) {
    const slots row = slots_of(app);
    actl_error error = {.code = ACTL_ERROR_NOT_FOUND, .message = "this level has no quick save"};
    slot slot;
    const bool loaded = find_slot(&row, SLOT_OWN, &slot)
                            ? session_load(app->session, slot.save, &error) == ACTL_OK
                            : load_orphan(app, &row, &slot, &error);
    if (loaded) {
        hud_notify(&app->hud, false, "Loaded", slot.save);
        view_snap(&app->view, app->session->stage);
        hud_tick(&app->hud, app->session->stage);
    } else {
        app_show_error(app, &error);
    }
}
