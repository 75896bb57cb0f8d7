#include "scenery/doors.h"

#include <string.h>

#define IRON 0x4a4668FFU

// A word ends at anything but a letter, and at the hump of "camelCase".
static bool is_word_boundary(const char *at) {
    const int before = (unsigned char)at[-1];
    const int after = (unsigned char)at[0];
    return !SDL_isalpha(before) || !SDL_isalpha(after) ||
           (SDL_islower(before) && SDL_isupper(after));
}

static bool has_word(const char *text, const char *word) {
    const size_t length = strlen(word);
    for (const char *at = text; *at; at++) {
        if (SDL_strncasecmp(at, word, length) == 0 && (at == text || is_word_boundary(at)) &&
            is_word_boundary(at + length)) {
            return true;
        }
    }
    return false;
}

// The word must be the whole name, or its plural, since "Walls and doors" holds more than doors.
static bool is_named_for(const actl_level_layer *layer, const char *word) {
    const size_t length = strlen(word);
    return SDL_strncasecmp(layer->name, word, length) == 0 &&
           (!layer->name[length] || SDL_strcasecmp(layer->name + length, "s") == 0);
}

static bool is_called(const actl_level_object *object, const actl_level_layer *tiles,
                      const char *word) {
    if (!object && !tiles) {
        return false;
    }
    const char *look =
        actl_level_text(object ? object->properties : tiles->properties, "look", NULL);
    if (look) {
        return has_word(look, word);
    }
    return object ? has_word(object->name, word) || has_word(object->class_name, word)
                  : is_named_for(tiles, word);
}

bool is_door(const actl_level_object *object, const actl_level_layer *tiles) {
    return is_called(object, tiles, "door") || is_called(object, tiles, "gate");
}

bool is_key(const actl_level_object *object, const actl_level_layer *tiles) {
    return is_called(object, tiles, "key");
}

static void paint_planks(canvas *canvas, bounds box) {
    const int count = (int)clamp(roundf((box.max.x - box.min.x) / 0.3f), 1, 200);
    const float width = (box.max.x - box.min.x) / (float)count;
    paint_box(canvas, box, WOOD_DARK);
    for (int i = 0; i < count; i++) {
        const bounds plank =
            box_at(box.min.x + width * (float)i, box.min.y, width, box.max.y - box.min.y);
        paint_box(canvas, grown(plank, -0.02f), mixed(WOOD, WOOD_LIGHT, 0.35f * noise(i, 4)));
    }
}

static void paint_band(canvas *canvas, bounds box, float y) {
    paint_box(canvas, (bounds){{box.min.x, y - 0.08f}, {box.max.x, y + 0.08f}}, IRON);
    paint_circle(canvas, xy(box.min.x + 0.12f, y), 0.035f, MIST);
    paint_circle(canvas, xy(box.max.x - 0.12f, y), 0.035f, MIST);
}

void door_paint_locked(const scene *scene, bounds box) {
    const float band_spacing = 1.5f;
    canvas *canvas = scene->canvas;
    const vec2 size = minus(box.max, box.min);
    paint_planks(canvas, box);
    const float lowest = box.min.y + fminf(0.35f, size.y / 2);
    const float top = fminf(box.max.y - 0.1f, scene->view.max.y + 1);
    const int32_t first = (int32_t)fmaxf((scene->view.min.y - lowest) / band_spacing, 0);
    for (int32_t i = first; lowest + band_spacing * (float)i < top; i++) {
        paint_band(canvas, box, lowest + band_spacing * (float)i);
    }
    paint_frame(canvas, grown(box, -0.03f), 0.07f, IRON);

    const float scale = clamp(fminf(size.x, size.y), 0.6f, 1.2f);
    const vec2 lock = {centre_of(box).x, box.min.y + fminf(1.05f, size.y / 2)};
    const transform outer = canvas_enter(canvas, lock, 0, xy(scale, scale));
    paint_ring(canvas, xy(0, 0.2f), 0.15f, 0.07f, MIST);
    paint_round_box(canvas, box_at(-0.25f, -0.24f, 0.5f, 0.42f), 0.07f, EMBER);
    paint_circle(canvas, xy(0, 0.02f), 0.065f, INK);
    paint_triangle(canvas, xy(0, 0.04f), xy(-0.06f, -0.16f), xy(0.06f, -0.16f), INK);
    canvas->transform = outer;
}

void door_paint_doorway(const scene *scene, bounds box) {
    canvas *canvas = scene->canvas;
    const float height = box.max.y - box.min.y;
    paint_round_box(canvas, (bounds){moved(box.min, -0.12f, 0), moved(box.max, 0.12f, 0.12f)},
                    0.06f, WOOD_DARK);
    paint_planks(canvas, box);
    paint_band(canvas, box, box.min.y + 0.2f * height);
    paint_band(canvas, box, box.min.y + 0.85f * height);
    const vec2 pane = {centre_of(box).x, box.min.y + 0.66f * height};
    paint_glow(canvas, pane, 0.9f, faded(EMBER, 0.4f));
    paint_circle(canvas, pane, 0.16f, 0xffdc8aFF);
    paint_ring(canvas, pane, 0.17f, 0.05f, WOOD_DARK);
    paint_ring(canvas, xy(box.max.x - 0.2f, box.min.y + 0.42f * height), 0.075f, 0.04f, EMBER);
}

void key_paint(const scene *scene, vec2 centre) {
    canvas *canvas = scene->canvas;
    const float time = scene->seconds * 2.5f + centre.x;
    const transform outer = canvas_enter(canvas, moved(centre, 0, 0.06f * sinf(time)),
                                         0.12f * cosf(time) - 0.5f, xy(1, 1));
    paint_glow(canvas, xy(0, 0), 1.1f, faded(EMBER, 0.5f));
    paint_ring(canvas, xy(-0.24f, 0), 0.15f, 0.09f, EMBER);
    paint_limb(canvas, xy(-0.08f, 0), xy(0.4f, 0), 0.05f, 0.05f, EMBER);
    paint_line(canvas, xy(0.36f, 0), xy(0.36f, -0.2f), 0.08f, EMBER);
    paint_line(canvas, xy(0.21f, 0), xy(0.21f, -0.15f), 0.08f, EMBER);
    paint_line(canvas, xy(-0.05f, 0.02f), xy(0.38f, 0.02f), 0.025f, CREAM);
    canvas->transform = outer;
}
