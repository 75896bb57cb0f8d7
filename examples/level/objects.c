// Loads a map, corrects one guess, and reads the objects that are the game's own.
#include <actionctl/level.h>
#include <stdio.h>

static void report(const actl_error *error, void *user) {
    (void)user;
    char text[1024];
    actl_error_format(error, text, sizeof text);
    fprintf(stderr, "%s\n", text);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: objects MAP\n", stderr);
        return 2;
    }
    const actl_role_override vines = {ACTL_ROLE_LADDER, "layer:Vines"};
    const actl_level_desc desc = {.size = sizeof desc,
                                  .path = argv[1],
                                  .overrides = &vines,
                                  .override_count = 1,
                                  .report = report};
    actl_level *level = actl_level_load(&desc, NULL);
    if (!level) {
        return 1;
    }
    int chests = 0;
    for (size_t i = 0; i < actl_level_get_info(level)->object_count; i++) {
        const actl_level_object *object = actl_level_object_at(level, i);
        if (actl_level_object_is(object, "chest")) {
            printf("a chest at %g,%g holds %g gold\n", object->position.x, object->position.y,
                   actl_level_number(object->properties, "gold", 0));
            chests++;
        }
    }
    actl_level_destroy(level);
    return chests > 0 ? 0 : 1;
}
