// The section `stage`, which says which level and which room a save is of. A Tiled map has no id,
// and neither its path nor its hash outlives both a move and a patch. So a save carries a sample of
// the level's contents, its landmarks, and a load sees how many of them are still there.
//
// The property `save_id` decides if the level had one when it was saved and has one now. Otherwise
// the first of these rules that applies decides, for each room:
// - A level with another LDtk `iid`, or in a project with another, is refused.
// - A level with the same contents is taken, under any name and in any folder.
// - A level with the same `iid` or path is taken, unless hardly anything of the sample is left, or
//   its ids now belong to other things.
// - A level with the same file name in another folder is taken if about half of the sample is where
//   it was, and few of its ids belong to other things.
// - Any other level is refused.
#include <string.h>

#include "document/paths.h"
#include "format.h"

/// A save has a sample of the objects, and another of the shapes of tiles.
enum { SAMPLE_SIZE = 24, MAX_LANDMARKS = 2 * SAMPLE_SIZE };

/// An object, or a shape of tiles. Its texts are hashes, and 0 where they are empty.
typedef struct landmark {
    uint32_t id, class_name, name;
    actl_vec2 min, max;
} landmark;

typedef struct identity {
    const char *stem; ///< The file's name, without its folder and extension. No NUL need follow.
    size_t stem_length;
    const char *name, *save_id, *editor_id, *project_id;
    uint64_t hash;
    uint32_t path, room;
    actl_vec2 size, spawn;
    size_t landmark_count;
    landmark landmarks[MAX_LANDMARKS];
} identity;

/// How well a saved landmark matches today's level, from worst to best.
typedef enum match {
    REMOVED,  ///< Nothing has its id. Any patch removes things, so this counts neither way.
    LOST,     ///< It has no id, and nothing like it is in its place.
    REUSED,   ///< Its id belongs to another thing in another place, which editors never do.
    RESHAPED, ///< Only its id and class are the same.
    SIMILAR,
    KEPT,
    MATCH_KINDS,
} match;

typedef struct match_counts {
    size_t counts[MATCH_KINDS];
} match_counts;

static uint32_t short_hash(const char *text) {
    return text[0] != '\0' ? (uint32_t)actli_hash(ACTLI_HASH_SEED, text, strlen(text)) | 1U : 0;
}

static landmark object_landmark(const actl_level_object *object) {
    return (landmark){short_hash(object->editor_id), short_hash(object->class_name),
                      short_hash(object->name), object->min, object->max};
}

/// Takes up to `limit` objects and as many shapes of tiles, evenly spread. Returns how many.
static size_t take_landmarks(const actl_stage *stage, size_t limit, landmark *landmarks) {
    const actl_level_info *info = stage->info;
    size_t count = 0;
    for (size_t i = 0; i < info->object_count; i += (info->object_count - 1) / limit + 1) {
        landmarks[count++] = object_landmark(actl_level_object_at(stage->level, i));
    }
    for (size_t i = 0; i < info->shape_count; i += (info->shape_count - 1) / limit + 1) {
        const actl_level_shape *shape = actl_level_shape_at(stage->level, i);
        if (shape->object < 0) {
            landmarks[count++] = (landmark){
                .class_name = (uint32_t)shape->role, .min = shape->min, .max = shape->max};
        }
    }
    return count;
}

/// All but the landmarks.
static identity identify(const actl_level *level) {
    const actl_level_info *info = actl_level_get_info(level);
    const char *stem = info->path + actli_folder_length(info->path);
    const char *dot = strrchr(stem, '.');
    return (identity){
        .stem = stem,
        .stem_length = dot != NULL ? (size_t)(dot - stem) : strlen(stem),
        .name = info->name,
        .save_id = actl_level_text(info->properties, "save_id", ""),
        .editor_id = info->editor_id,
        .project_id = info->project_id,
        .hash = info->hash,
        .path = short_hash(info->path + (strncmp(info->path, "./", 2) == 0 ? 2 : 0)),
        .size = info->size,
        .spawn = info->spawn,
        .room = (uint32_t)actl_level_room_index(level),
    };
}

static void archive_names(actli_archive *archive, identity *level) {
    level->stem_length = (size_t)actli_archive_uint(archive, level->stem_length, 4, INT32_MAX);
    level->stem = actli_archive_bytes(archive, level->stem, level->stem_length);
    actli_archive_uint(archive, 0, 1, 0);
    level->name = actli_archive_string(archive, level->name);
    actli_archive_u64(archive, &level->hash);
}

static void archive_globals(actli_archive *archive, actli_globals *globals) {
    actli_archive_u32(archive, &globals->tick);
    actli_archive_u32(archive, &globals->seed);
    actli_archive_u64(archive, &globals->random);
    actli_archive_u32(archive, &globals->serial);
    actli_archive_u32(archive, &globals->player);
}

static void archive_contents(actli_archive *archive, identity *level) {
    level->save_id = actli_archive_string(archive, level->save_id);
    level->editor_id = actli_archive_string(archive, level->editor_id);
    level->project_id = actli_archive_string(archive, level->project_id);
    actli_archive_u32(archive, &level->path);
    actli_archive_u32(archive, &level->room);
    actli_archive_vec2(archive, &level->size);
    actli_archive_vec2(archive, &level->spawn);
    level->landmark_count =
        (size_t)actli_archive_uint(archive, level->landmark_count, 1, MAX_LANDMARKS);
    for (size_t i = 0; i < level->landmark_count; i++) {
        landmark *mark = &level->landmarks[i];
        actli_archive_u32(archive, &mark->id);
        actli_archive_u32(archive, &mark->class_name);
        actli_archive_u32(archive, &mark->name);
        actli_archive_vec2(archive, &mark->min);
        actli_archive_vec2(archive, &mark->max);
    }
}

static actl_vec2 difference(actl_vec2 a, actl_vec2 b) {
    return (actl_vec2){a.x - b.x, a.y - b.y};
}

/// Compares two landmarks that have the same id, or both none.
static match compare(const landmark *saved, const landmark *today) {
    const bool alike = saved->class_name == today->class_name && saved->name == today->name;
    // Ground is most often edited at one end or below, so its top corners count one by one.
    const bool left = actli_same_place((actl_vec2){saved->min.x, saved->max.y},
                                       (actl_vec2){today->min.x, today->max.y});
    const bool right = actli_same_place(saved->max, today->max);
    if (alike && (left || right)) {
        return left && right ? KEPT : SIMILAR;
    }
    if (saved->id == 0) {
        return LOST;
    }
    if (!alike) {
        return left && right ? SIMILAR : REUSED;
    }
    const actl_vec2 size = difference(saved->max, saved->min);
    const bool same_size = size.x > 0 && actli_same_place(size, difference(today->max, today->min));
    return saved->name != 0 || same_size ? SIMILAR : RESHAPED;
}

static match_counts count_matches(const identity *saved, actl_vec2 shift, const landmark *all,
                                  size_t count) {
    match_counts found = {0};
    for (size_t i = 0; i < saved->landmark_count; i++) {
        landmark mark = saved->landmarks[i];
        mark.min = actli_shifted(mark.min, shift);
        mark.max = actli_shifted(mark.max, shift);
        match best = mark.id != 0 ? REMOVED : LOST;
        for (size_t j = 0; j < count && best != KEPT; j++) {
            const match next = all[j].id == mark.id ? compare(&mark, &all[j]) : REMOVED;
            best = next > best ? next : best;
        }
        found.counts[best]++;
    }
    return found;
}

static size_t score(match_counts found) {
    return 2 * found.counts[KEPT] + found.counts[SIMILAR];
}

/// Sets the shift under which the most landmarks are found. A resized map keeps its contents at one
/// of its corners, or else they have moved as the spawn has. False means no memory.
static bool find_shift(actli_save *save, const identity *saved, match_counts *best) {
    const actl_level_info *info = save->stage->info;
    const size_t most = info->object_count + info->shape_count + 1;
    landmark *all = actli_arena_allocate(&save->arena, most, sizeof *all);
    if (all == NULL) {
        return false;
    }
    const size_t count = take_landmarks(save->stage, most, all);
    const actl_vec2 growth = difference(info->size, saved->size);
    const actl_vec2 shifts[] = {
        {0, growth.y}, {growth.x, 0}, growth, difference(info->spawn, saved->spawn)};
    *best = count_matches(saved, (actl_vec2){0}, all, count);
    for (size_t i = 0; i < ACTLI_COUNT(shifts) && !actli_same_place(info->size, saved->size); i++) {
        const match_counts found = count_matches(saved, shifts[i], all, count);
        if (score(found) > score(*best) && actli_point_is_valid(shifts[i])) {
            *best = found;
            save->room->shift = shifts[i];
        }
    }
    return true;
}

/// A level at the saved one's path is taken for it, unless more landmarks differ than match. A
/// level at another path must have about half of them.
static bool resembles(match_counts found, bool same_path) {
    const size_t *n = found.counts;
    if (same_path) {
        return 2 * n[REUSED] + n[LOST] / 4 <= score(found);
    }
    const size_t judged = n[LOST] + n[REUSED] + n[RESHAPED] + n[SIMILAR] + n[KEPT];
    return n[KEPT] > 0 && 4 * n[KEPT] + n[SIMILAR] >= 2 * judged && 4 * n[REUSED] <= n[KEPT];
}

static bool both_given(const char *a, const char *b) {
    return a[0] != '\0' && b[0] != '\0';
}

static bool contradict(const char *a, const char *b) {
    return both_given(a, b) && strcmp(a, b) != 0;
}

static bool agree(const char *a, const char *b) {
    return both_given(a, b) && strcmp(a, b) == 0;
}

static bool have_same_name(const identity *a, const identity *b) {
    return a->stem_length > 0 && a->stem_length == b->stem_length &&
           memcmp(a->stem, b->stem, a->stem_length) == 0 && !contradict(a->name, b->name);
}

/// Today's room that is most likely the saved one, among those not found yet. -1 if none is like
/// it.
static int32_t likeliest_room(const actli_save *save, const identity *saved) {
    const actl_stage *stage = save->stage;
    int32_t best = -1;
    int best_rank = 0;
    for (uint32_t i = 0; i < stage->room_count; i++) {
        if (stage->rooms[i].level == NULL || save->rooms[i].found) {
            continue;
        }
        const identity own = identify(stage->rooms[i].level);
        const int rank = 8 * agree(saved->editor_id, own.editor_id) +
                         4 * agree(saved->save_id, own.save_id) + 2 * have_same_name(saved, &own) +
                         (saved->hash == own.hash);
        if (rank > best_rank) {
            best = (int32_t)i;
            best_rank = rank;
        }
    }
    return best;
}

static bool is_same_level(const actli_save *save, const identity *saved, const identity *own,
                          match_counts found) {
    if (both_given(saved->save_id, own->save_id)) {
        return !contradict(saved->save_id, own->save_id);
    }
    if (contradict(saved->editor_id, own->editor_id) ||
        contradict(saved->project_id, own->project_id)) {
        return false;
    }
    if (!save->room->edited) {
        return true;
    }
    if (both_given(saved->editor_id, own->editor_id)) {
        return resembles(found, true);
    }
    return have_same_name(saved, own) &&
           (save->version == 1 || resembles(found, saved->path == own->path));
}

/// Binds the room that the save tells of. Returns false if there is none, or no memory.
static bool recognise(actli_save *save, const identity *saved) {
    const int32_t index = likeliest_room(save, saved);
    if (index < 0) {
        return false;
    }
    actli_save_bind(save, (uint32_t)index);
    const identity own = identify(save->stage->level);
    actli_saved_room *room = save->room;
    room->edited = saved->hash != own.hash;
    room->known = actli_arena_allocate(&save->arena, save->stage->info->object_count, sizeof(bool));
    match_counts found = {0};
    if (save->arena.failed ||
        (room->edited && !(find_shift(save, saved, &found) && actli_index_objects(save))) ||
        !is_same_level(save, saved, &own, found)) {
        *room = (actli_saved_room){0};
        return false;
    }
    room->found = true;
    room->saved_index = saved->room;
    room->spawn = actli_shifted(saved->spawn, room->shift);
    return true;
}

/// `globals` is NULL but for the room that play is in.
static actl_result archive_identity(actli_archive *archive, actli_globals *globals) {
    actli_save *save = archive->context;
    identity saved = {.save_id = "", .editor_id = "", .project_id = ""};
    if (!archive->reading) {
        saved = identify(save->stage->level);
        saved.landmark_count = take_landmarks(save->stage, SAMPLE_SIZE, saved.landmarks);
    }
    archive_names(archive, &saved);
    if (globals != NULL) {
        archive_globals(archive, globals);
    }
    if (save->version >= 2) {
        archive_contents(archive, &saved);
    }
    if (!archive->reading || archive->failed || recognise(save, &saved)) {
        return ACTL_OK;
    }
    if (save->arena.failed) {
        return actli_fail_memory(save->error);
    }
    actl_error fault = {0};
    (void)actl_level_room_find(save->stage->level, saved.name, &fault);
    if (globals != NULL && fault.code != ACTL_OK && fault.code != ACTL_ERROR_NOT_FOUND) {
        return actli_fail(save->error, fault.code, "%s", fault.message);
    }
    const char *problem = globals != NULL ? "the save is of another level,"
                                          : "the save remembers a room that is gone or redrawn,";
    return actli_fail(save->error, ACTL_ERROR_FORMAT, "%s '%.*s%s%s'", problem,
                      (int)saved.stem_length, saved.stem, saved.name[0] != '\0' ? ": " : "",
                      saved.name);
}

actl_result actli_archive_room_identity(actli_archive *archive) {
    return archive_identity(archive, NULL);
}

actl_result actli_archive_stage(actli_archive *archive) {
    const actli_save *save = archive->context;
    actl_stage *stage = save->stage;
    actl_result result = archive_identity(archive, stage->globals);
    if (result == ACTL_OK && archive->reading && !archive->failed) {
        stage->globals->room = actli_bound_room(stage);
        result = actli_prepare_room(stage, stage->globals->room, save->error);
        if (result == ACTL_OK) {
            actli_show_room(stage);
        }
    }
    return result;
}
