// Reads a finished level.
#include "contents.h"

#include <string.h>

const actl_level_info *actl_level_get_info(const actl_level *level) {
    return level ? &level->info : NULL;
}

const actl_level_shape *actl_level_shape_at(const actl_level *level, size_t index) {
    return level && index < level->info.shape_count ? &level->shapes[index] : NULL;
}

const char *actl_level_material_name(const actl_level *level, uint16_t material) {
    return level && material > 0 && material <= level->materials.count
               ? level->materials.items[material - 1]
               : NULL;
}

const actl_level_object *actl_level_object_at(const actl_level *level, size_t index) {
    return level && index < level->info.object_count ? &level->objects[index] : NULL;
}

const actl_level_object *actl_level_object_find(const actl_level *level, const char *name) {
    for (size_t i = 0; level && name && i < level->info.object_count; i++) {
        if (strcmp(level->objects[i].name, name) == 0) {
            return &level->objects[i];
        }
    }
    return NULL;
}

bool actl_level_object_is(const actl_level_object *object, const char *class_name) {
    return object && class_name && actli_same_name(object->class_name, class_name);
}

const actl_level_layer *actl_level_layer_at(const actl_level *level, size_t index) {
    return level && index < level->info.layer_count ? &level->layers[index] : NULL;
}

const actl_level_guess *actl_level_guess_at(const actl_level *level, size_t index) {
    return level && index < level->guesses.count ? &level->guesses.items[index] : NULL;
}

const char *actl_level_name_at(const actl_level *level, size_t index) {
    return level && index < level->info.level_count ? level->level_names[index] : NULL;
}

const actl_level_image *actl_level_image_at(const actl_level *level, size_t index) {
    return level && index < level->info.image_count ? &level->images[index] : NULL;
}

const char *actl_level_source_at(const actl_level *level, size_t index) {
    if (level && index < level->sources.count) {
        return level->sources.items[index];
    }
    const actl_level_image *image =
        level ? actl_level_image_at(level, index - level->sources.count) : NULL;
    return image ? image->path : NULL;
}
