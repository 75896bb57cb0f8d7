#include "trace.h"

#include "command.h"

#include <jansson.h>

enum { PIXELS = 16, MIDDLE = 40 };

static double pixel_x(double x, int mirror) {
    return (MIDDLE + x * mirror) * PIXELS;
}

static double pixel_y(double y) {
    return (MIDDLE - y) * PIXELS;
}

static void write_object(FILE *file, const object *o, int mirror) {
    double left = pixel_x(o->left, mirror);
    double right = pixel_x(o->right, mirror);
    double top = pixel_y(o->top);
    double bottom = pixel_y(o->bottom);
    (void)fprintf(file, "<object type='%s' ", o->type);
    if (o->ramp) {
        (void)fprintf(file, "x='0' y='0'><polygon points='%f,%f %f,%f %f,%f'/>", left, bottom,
                      right, bottom, right, top);
    } else {
        (void)fprintf(file, "x='%f' y='%f' width='%f' height='%f'>", fmin(left, right), top,
                      fabs(right - left), bottom - top);
    }
    if (o->ticks) {
        (void)fprintf(file,
                      "<properties><property name='dx' value='%f'/><property name='dy' value='%f'/>"
                      "<property name='ticks' value='%d'/></properties>",
                      o->dx * mirror, o->dy, o->ticks);
    }
    (void)fputs("</object>\n", file);
}

static void write_files(const setup *scene, int mirror) {
    FILE *map = fopen("map.tmx", "w");
    FILE *input = fopen("input", "w");
    cr_assert(map && input);
    (void)fprintf(map,
                  "<map orientation='orthogonal' width='%d' height='%d' tilewidth='%d' "
                  "tileheight='%d'><objectgroup name='all'>\n"
                  "<object type='spawn' x='%f' y='%f'><point/></object>\n",
                  2 * MIDDLE, 2 * MIDDLE, PIXELS, PIXELS, pixel_x(scene->x, mirror),
                  pixel_y(scene->y));
    for (int i = 0; i < MAX_OBJECTS && scene->objects[i].type; i++) {
        write_object(map, &scene->objects[i], mirror);
    }
    (void)fputs("</objectgroup></map>\n", map);
    for (const char *c = scene->input; c && *c; c++) {
        if (*c == '<' || *c == '>') {
            (void)fputs((*c == '>') == (mirror > 0) ? "right" : "left", input);
        } else {
            (void)fputc(*c, input);
        }
    }
    cr_assert(fclose(map) == 0 && fclose(input) == 0);
}

static double number(const json_t *row, const char *key) {
    return json_number_value(json_object_get(row, key));
}

static int count_events(const json_t *row, const char *type) {
    const json_t *events = json_object_get(row, "events");
    int count = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        count +=
            !strcmp(json_string_value(json_object_get(json_array_get(events, i), "type")), type);
    }
    return count;
}

static line read_line(const char *text, line before, int mirror) {
    json_t *row = json_loadb(text, strcspn(text, "\n"), 0, NULL);
    if (!row) {
        cr_assert_fail("not a line of a trace: %.200s", text);
    }
    line l = {.x = (number(row, "x") - MIDDLE) * mirror,
              .y = number(row, "y") - MIDDLE,
              .vx = number(row, "vx") * mirror,
              .vy = number(row, "vy"),
              .on_ground = json_is_true(json_object_get(row, "on_ground")),
              .on_ceiling = json_is_true(json_object_get(row, "on_ceiling")),
              .on_wall = (int)number(row, "on_wall") * mirror,
              .lands = before.lands + count_events(row, "land"),
              .crushes = before.crushes + count_events(row, "crush"),
              .deaths = before.deaths + count_events(row, "death"),
              .stucks = before.stucks + count_events(row, "stuck"),
              .enters = before.enters + count_events(row, "trigger_enter"),
              .exits = before.exits + count_events(row, "trigger_exit")};
    json_decref(row);
    return l;
}

bool run_next(const setup *scene, trace *t) {
    const int variant = t->runs++;
    const int with_box2d = scene->dynamic_too ? 6 : 4;
    if (variant == (WITH_BOX2D ? with_box2d : 2)) {
        return false;
    }
    const int mirror = variant % 2 ? -1 : 1;
    const char *physics = variant < 2 ? "builtin" : "box2d";
    t->dynamic = variant >= 4;
    const char *name = t->dynamic ? "dynamic body" : physics;
    const char *body = t->dynamic ? "dynamic" : "mover";
    (void)snprintf(t->name, sizeof t->name, "%s%s", name, mirror < 0 ? ", mirrored" : "");
    char ticks[16];
    (void)snprintf(ticks, sizeof ticks, "%d", scene->ticks);
    scratch_enter();
    write_files(scene, mirror);
    outcome run = ACTIONCTL("sim", "map.tmx", "--moveset", "basic", "--input", "input", "--ticks",
                            ticks, "--physics", physics, "--body", body, "--set",
                            scene->param ? scene->param : "run_speed=6");
    scratch_leave();
    const char *text = expect(run, 0, scene->warning).out;
    for (int tick = 0; tick < scene->ticks; tick++, text = from_line(text, 1)) {
        t->lines[tick] = read_line(text, tick ? t->lines[tick - 1] : (line){0}, mirror);
    }
    return true;
}
