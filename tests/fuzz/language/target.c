// Any text is refused with a message or loads; and what loads can be stepped and explained, and
// prints as a text that loads to the same.
#include "fuzz.h"

#include <actionctl/explain.h>
#include <actionctl/inspect.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TICKS = 8 };

static const actl_moveset_text_desc lenient = {.allow_unbound = true};

static char *print(const actl_moveset *moveset) {
    const size_t size = actl_moveset_print(moveset, NULL, 0) + 1;
    char *text = malloc(size);
    if (!text || actl_moveset_print(moveset, text, size) != strlen(text)) {
        abort();
    }
    return text;
}

/// Whatever its blocks work out, a character stays finite, and can be saved and loaded.
static void check_state(const actl_moveset *moveset, actl_controller *controller,
                        const actl_output *out) {
    actl_frame_data frame;
    const size_t capacity = actl_controller_transfer_size(moveset);
    void *saved = malloc(capacity);
    const size_t size = actl_controller_save(moveset, controller, saved, capacity);
    if (!saved || size > capacity || !isfinite(out->velocity.x) || !isfinite(out->velocity.y) ||
        actl_get_frame_data(moveset, controller, out, &frame) != ACTL_OK ||
        actl_controller_load(moveset, controller, saved, size, NULL) != ACTL_OK) {
        abort();
    }
    free(saved);
}

static void play(const actl_moveset *moveset) {
    actl_controller *controller = actl_controller_create(moveset, NULL);
    for (int tick = 0; controller && tick < TICKS; tick++) {
        const actl_body body = {.on_ground = tick == 0};
        const actl_intent intent = {.held = (uint16_t)(tick / 2 == 1 ? 0xfffe : 0)};
        const actl_input input = {.body = &body, .intent = &intent};
        actl_output out;
        actl_explanation_destroy(actl_explain(moveset, controller, &input, NULL));
        actl_step(moveset, controller, &input, &out, NULL);
        check_state(moveset, controller, &out);
    }
    actl_controller_destroy(moveset, controller);
}

static void visit(const actl_moveset *moveset, const actl_source_map *map, void *user) {
    (void)user;
    actl_error place;
    const char *first = actl_moveset_describe(moveset)->actions[0].name;
    actl_source_locate(map, ACTL_DECLARED_ACTION, first, &place);
    char *text = print(moveset);
    actl_moveset *loaded = actl_moveset_parse(text, strlen(text), &lenient, NULL);
    if (!loaded || place.line < 1) {
        abort();
    }
    char *again = print(loaded);
    if (strcmp(text, again) != 0) {
        abort();
    }
    play(loaded);
    free(again);
    free(text);
    actl_moveset_destroy(loaded);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    actl_error error = {0};
    const char *text = size ? (const char *)data : "";
    if (actl_moveset_visit(text, size, &lenient, visit, NULL, &error) != ACTL_OK &&
        !error.message[0]) {
        abort();
    }
    return 0;
}
