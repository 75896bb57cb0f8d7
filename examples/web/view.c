// What the page is told, as JSON. Places are in metres with y up, and lie between the last two
// ticks, as far along as the clock is, so that motion is smooth at any frame rate.
#include "game.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_SHAPES = 32 };

/// Makes room for `length` more bytes and a NUL, and returns where they go, or NULL.
static char *extend(text_buffer *out, size_t length) {
    const size_t needed = out->length + length + 1;
    if (needed > out->capacity) {
        char *grown = realloc(out->bytes, 2 * needed);
        if (!grown) {
            out->failed = true;
            return NULL;
        }
        out->bytes = grown;
        out->capacity = 2 * needed;
    }
    out->length += length;
    out->bytes[out->length] = '\0';
    return out->bytes + out->length - length;
}

static void put(text_buffer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *place = extend(out, length);
    if (place) {
        va_start(arguments, format);
        (void)vsnprintf(place, length + 1, format, arguments);
        va_end(arguments);
    }
}

// Every value is written with a comma after it, and closing its array or object takes the last one
// back. A NULL key makes an item of an array.

static void put_key(text_buffer *out, const char *key) {
    if (key) {
        put(out, "\"%s\":", key);
    }
}

static void begin(text_buffer *out, const char *key, char bracket) {
    put_key(out, key);
    put(out, "%c", bracket);
}

static void drop_comma(text_buffer *out) {
    if (out->length > 0 && out->bytes[out->length - 1] == ',') {
        out->bytes[--out->length] = '\0';
    }
}

static void end(text_buffer *out, char bracket) {
    drop_comma(out);
    put(out, "%c,", bracket);
}

static void put_string(text_buffer *out, const char *key, const char *text) {
    begin(out, key, '"');
    for (const char *at = text ? text : ""; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == '"' || *at == '\\') {
            put(out, "\\u%04x", (unsigned)*at);
            continue;
        }
        char *place = extend(out, 1);
        if (place) {
            *place = *at;
        }
    }
    put(out, "\",");
}

static void put_number(text_buffer *out, const char *key, double value) {
    put_key(out, key);
    put(out, "%.9g,", isfinite(value) ? value : 0);
}

static void put_flag(text_buffer *out, const char *key, bool value) {
    put_key(out, key);
    put(out, value ? "true," : "false,");
}

static void put_box(text_buffer *out, actl_vec2 corner, actl_vec2 size) {
    put_number(out, "x", corner.x);
    put_number(out, "y", corner.y);
    put_number(out, "w", size.x);
    put_number(out, "h", size.y);
}

static text_buffer *start_reply(playground *game) {
    game->reply.length = 0;
    game->reply.failed = false;
    return &game->reply;
}

static const char *finish_reply(text_buffer *out) {
    drop_comma(out);
    return out->failed ? NULL : out->bytes;
}

static actl_vec2 between(const playground *game, actl_vec2 from, actl_vec2 to) {
    const float share = (float)game->clock.fraction;
    return (actl_vec2){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static void put_shape(text_buffer *out, const playground *game, const actl_shape *shape) {
    static const char *const looks[] = {
        [LOOK_ROCK] = "rock", [LOOK_ICE] = "ice",       [LOOK_PLANK] = "plank",
        [LOOK_LIFT] = "lift", [LOOK_LADDER] = "ladder", [LOOK_WATER] = "water"};
    const float dt = 1 / (float)game->level.tick_rate;
    const actl_bounds box = shape->bounds;
    const actl_vec2 before = {box.min.x - shape->velocity.x * dt,
                              box.min.y - shape->velocity.y * dt};
    begin(out, NULL, '{');
    put_string(out, "look", looks[shape->tag]);
    put_box(out, between(game, before, box.min),
            (actl_vec2){box.max.x - box.min.x, box.max.y - box.min.y});
    begin(out, "corners", '[');
    for (size_t i = 0; i < shape->vertex_count; i++) {
        put(out, "[%g,%g],", (double)shape->vertices[i].x, (double)shape->vertices[i].y);
    }
    end(out, ']');
    end(out, '}');
}

static void put_actor(text_buffer *out, const playground *game, const actor *self) {
    const actl_active active = actl_get_active(self->moveset, self->controller, 0);
    const actl_vec2 feet = between(game, self->previous, self->body.position);
    const int32_t health = actl_find_number(self->moveset, "health");
    begin(out, NULL, '{');
    put_box(out, feet, self->body.size);
    put_number(out, "vx", self->body.velocity.x);
    put_number(out, "vy", self->body.velocity.y);
    put_number(out, "facing", active.facing);
    put_string(out, "action", active.name);
    put_string(out, "phase", active.phase_name);
    put_string(out, "pose", active.pose);
    put_number(out, "health",
               actl_get_number(self->moveset, self->controller, health) /
                   actl_max(actl_get_max(self->moveset, self->controller, health), 1));
    put_flag(out, "onGround", self->body.on_ground);
    put_flag(out, "upsideDown", self->out.upside_down);
    put_flag(out, "guarding", actl_blocks_hit(self->moveset, self->controller, 0));
    put_flag(out, "invulnerable", self->out.invulnerable);
    put_flag(out, "flashing", self->flash_seconds > 0);
    put_flag(out, "dead", self->dead_seconds > 0);
    begin(out, "hitboxes", '[');
    for (int32_t i = 0; i < self->boxes.hitbox_count; i++) {
        const actl_hitbox *hitbox = &self->boxes.hitboxes[i];
        begin(out, NULL, '{');
        put_box(out, actl_hitbox_bounds(hitbox, feet).min, hitbox->size);
        end(out, '}');
    }
    end(out, ']');
    end(out, '}');
}

static void put_scene(text_buffer *out, const playground *game) {
    actl_shape shapes[MAX_SHAPES];
    const actl_bounds everywhere = {{-20, -20}, {52, 32}};
    const size_t count = actl_world_gather(game->level.world, everywhere, shapes, MAX_SHAPES);
    begin(out, "shapes", '[');
    for (size_t i = 0; i < count && i < MAX_SHAPES; i++) {
        put_shape(out, game, &shapes[i]);
    }
    end(out, ']');
    begin(out, "actors", '[');
    for (size_t i = 0; i < ACTOR_COUNT; i++) {
        put_actor(out, game, &game->actors[i]);
    }
    end(out, ']');
    begin(out, "shots", '[');
    for (const shot *each = game->shots; each < game->shots + MAX_SHOTS; each++) {
        if (each->ticks_left > 0) {
            begin(out, NULL, '{');
            put_box(out, between(game, each->previous, each->position),
                    (actl_vec2){each->size, each->size});
            end(out, '}');
        }
    }
    end(out, ']');
}

/// How a rung of the ladder is shown. An action that came and went within the frame still lights
/// up.
static const char *state_of(const playground *game, const actl_verdict *verdict) {
    if (verdict->won || game->ran[verdict->action]) {
        return "won";
    }
    if (verdict->requested) {
        return "refused";
    }
    return verdict->holds ? "holds" : "fails";
}

static void put_ladder(text_buffer *out, const playground *game) {
    const actl_explanation *ladder = game->ladder;
    begin(out, "ladder", '[');
    for (size_t i = 0; ladder && i < ladder->count; i++) {
        const actl_verdict *verdict = &ladder->verdicts[i];
        begin(out, NULL, '{');
        put_string(out, "name", verdict->name);
        put_string(out, "layer", verdict->layer);
        put_number(out, "priority", verdict->priority);
        put_string(out, "state", state_of(game, verdict));
        put_string(out, "why", verdict->why);
        end(out, '}');
    }
    end(out, ']');
    begin(out, "resources", '[');
    for (size_t i = 0; ladder && i < ladder->number_count; i++) {
        if (ladder->numbers[i].kind == ACTL_AMOUNT_RESOURCE) {
            begin(out, NULL, '{');
            put_string(out, "name", ladder->numbers[i].name);
            put_number(out, "value", ladder->numbers[i].value);
            put_number(out, "max", ladder->numbers[i].max);
            end(out, '}');
        }
    }
    end(out, ']');
}

const char *playground_view(playground *game) {
    text_buffer *out = start_reply(game);
    begin(out, NULL, '{');
    put_number(out, "seconds", game->seconds);
    put_number(out, "tickRate", game->level.tick_rate);
    put_scene(out, game);
    put_ladder(out, game);
    begin(out, "history", '[');
    for (size_t i = 0; i < HISTORY_LENGTH; i++) {
        if (game->history[i][0] != '\0') {
            put_string(out, NULL, game->history[i]);
        }
    }
    end(out, ']');
    put_string(out, "note", game->note);
    end(out, '}');
    return finish_reply(out);
}

const char *playground_diagnostics(playground *game) {
    text_buffer *out = start_reply(game);
    begin(out, NULL, '[');
    for (size_t i = 0; i < game->diagnostic_count; i++) {
        const actl_error *error = &game->diagnostics[i];
        char text[2 * sizeof *error];
        actl_error_format(error, text, sizeof text);
        begin(out, NULL, '{');
        put_number(out, "line", error->line);
        put_number(out, "column", error->column);
        put_flag(out, "warning", error->warning);
        put_string(out, "text", text);
        end(out, '}');
    }
    end(out, ']');
    return finish_reply(out);
}

const char *playground_print(playground *game) {
    const actl_moveset *moveset = game->actors[PLAYER].moveset;
    const size_t length = actl_moveset_print(moveset, NULL, 0);
    char *place = extend(start_reply(game), length);
    if (place) {
        actl_moveset_print(moveset, place, length + 1);
    }
    return place;
}
