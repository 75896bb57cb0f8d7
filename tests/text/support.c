#include "support.h"

#include "random.h"

#include <stdarg.h>
#include <stdlib.h>

const char every_feature[] =
    "moveset base extends basic { remove drop  param windup = 3 }\n"
    "scenario intro = sequence(say(\"player\", \"moveset x { }\"), wait(3))\n"
    "moveset knight extends base {\n"
    "  tick_rate 120\n"
    "  remove air_jump\n"
    "  param run_speed = 7.5\n"
    "  param most_stamina = 40\n"
    "  number coins = -2\n"
    "  fact shielded, armed = true, dazed transient\n"
    "  fact braced means on_ground /* and */ &&\n shielded // both\n"
    "  tag busy\n"
    "  resource stamina { max most_stamina  rate 0.5  refill on_ground }\n"
    "  resource charges { max 2 }\n"
    "  modify run_speed { when material(ice)  scale 1.5  add -1 }\n"
    "  modify gravity { when in_water  set 4 }\n"
    "  modify max_fall { when dazed  scale 0 }\n"
    "  change attack { ticks windup  cooldown 5 }\n"
    "  change jump { clear buffer }\n"
    "  passive guard { priority 45  when braced && !busy  while shielded  restart hit\n"
    "                  cost stamina per_tick 2  do run  param run_speed = 1 }\n"
    "  adhoc lunge {\n"
    "    priority 65  on dash  buffer 4  cost charges  tags busy\n"
    "    phase wind { ticks windup }\n"
    "    phase strike { ticks 2  tags sharp, loud\n"
    "      hitbox { offset 0.5 0.25  size 1 0.5  knockback 4 -2  damage 3  stop_ticks 5 } }\n"
    "    phase { ticks 6  priority 0 }\n"
    "  }\n"
    "  adhoc shoot { layer arms  priority -5  when coins >= 1 || !sharp  ticks 4 }\n"
    "  allow active( fall )&&on_ground\n"
    "  never active(lunge) && hurt\n"
    "}\n";

void keep_diagnostic(const actl_error *error, void *user) {
    diagnostics *kept = user;
    if (kept->count < KEPT_DIAGNOSTICS) {
        kept->items[kept->count] = *error;
    }
    kept->last = *error;
    kept->count++;
}

actl_moveset *must_parse(const char *text) {
    diagnostics kept = {0};
    const actl_moveset_text_desc desc = {.report = keep_diagnostic, .report_user = &kept};
    actl_moveset *moveset = actl_moveset_parse(text, strlen(text), &desc, NULL);
    cr_assert(moveset && !kept.count, "%d:%d: %s in\n%.3000s", kept.items[0].line,
              kept.items[0].column, kept.items[0].message, text);
    return moveset;
}

diagnostics must_refuse(const char *text, size_t length) {
    diagnostics kept = {0};
    const actl_moveset_text_desc desc = {
        .path = "test.actl", .report = keep_diagnostic, .report_user = &kept};
    cr_assert_null(actl_moveset_parse(text, length, &desc, NULL), "%.200s", text);
    cr_assert_gt(kept.count, 0);
    return kept;
}

char *printed(const actl_moveset *moveset) {
    const size_t length = actl_moveset_print(moveset, NULL, 0);
    char *text = malloc(length + 1);
    cr_assert_eq(actl_moveset_print(moveset, text, length + 1), length);
    return text;
}

const actl_action_desc *action_named(const actl_moveset *moveset, const char *name) {
    const int32_t id = actl_find_action(moveset, name);
    cr_assert_geq(id, 0, "no action %s", name);
    return &actl_moveset_describe(moveset)->actions[id];
}

void append(text_builder *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    if (text->length + size > text->capacity) {
        text->capacity = (text->length + size) * 2;
        char *grown = realloc(text->bytes, text->capacity);
        cr_assert_not_null(grown);
        text->bytes = grown;
    }
    va_start(arguments, format);
    text->length += (size_t)vsnprintf(text->bytes + text->length, size, format, arguments);
    va_end(arguments);
}

static int8_t random_side(uint64_t *seed, int percent) {
    return (int8_t)(random_chance(seed, percent) ? random_below(seed, 2) * 2 - 1 : 0);
}

void random_input(uint64_t *seed, actl_body *body, actl_intent *intent) {
    if (random_chance(seed, 30)) {
        *body = (actl_body){.on_ground = random_chance(seed, 50)};
        body->velocity.x = (float)(random_below(seed, 9) - 4) * 2;
        body->velocity.y = (float)(random_below(seed, 9) - 4) * 2;
        body->ground_normal.y = 1;
        body->on_oneway = random_chance(seed, 30);
        body->on_wall = random_side(seed, 25);
        body->near_wall = random_side(seed, 25);
        body->at_ledge = random_side(seed, 15);
        body->cramped = random_chance(seed, 5);
        body->in_water = random_chance(seed, 10);
        body->water_depth = body->in_water ? random_between(seed, 0, 2) : 0;
        body->on_ladder = random_chance(seed, 15);
        body->above_ladder = random_chance(seed, 5);
        body->material = random_chance(seed, 20) ? actl_material("ice") : 0;
    }
    if (random_chance(seed, 50)) {
        intent->held ^= (uint16_t)(1U << (unsigned)random_below(seed, ACTL_BUTTON_COUNT));
    }
}
