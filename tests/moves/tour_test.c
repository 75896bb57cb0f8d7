// A tour of all the hero's moves, which must come out the same however a parameter gets its value,
// and at any tick rate.
#include "fight.h"

enum { TOUR_TICKS = 110, MAX_RATE_FACTOR = 2, TEXT_SIZE = 512 };

typedef struct leg {
    const char *input; ///< In ticks of 60 a second.
    actl_vec2 spawn;
    const char *level, *objects;
    float opponent_x; ///< 0 for none.
    bool deadly;      ///< The opponent kills at a touch.
} leg;

#define WALL "<object type='solid' x='336' y='-304' width='64' height='320'/>" // Up to (21, 21).
#define POOL "<object type='water' x='0' y='-48' width='960' height='64'/>"    // Up to y = 5.
#define LADDER "<object type='ladder' x='320' y='-144' width='16' height='160'/>"
#define STEP "<object type='solid' x='352' y='13' width='64' height='3'/>"
#define ROOF "<object type='solid' x='331' y='-32' width='64' height='16'/>"

static const leg TOUR[] = {
    {"0 +right\n20 -right\n20 +left\n40 -left\n60 +down\n60 +right", .spawn = {20.5F, 1}},
    {"0 +right\n10 +jump\n70 -jump\n72 +jump\n78 -jump", .spawn = {20.5F, 1}},
    {"0 +jump\n24 -jump\n26 +jump", .spawn = {20.5F, 1}},
    {"0 +down\n0 +right\n40 -down", .spawn = {20.5F, 18}},
    {"50 +right", .spawn = {20.5F, 18}},
    {"0 stick 0.6 0\n30 stick 0 0", .spawn = {20.5F, 1}},
    {"10 +jump", .spawn = {20.5F, 2}, .objects = ROOF},
    {"0 +right\n14 +jump", .spawn = {1.5F, 5}, .level = "##\n\n\n\n##############################"},
    {"0 +right", .spawn = {20.5F, 1}, .objects = STEP},
    {"0 +right", .spawn = {1.5F, 1}, .level = "   /################\n####################"},
    {"0 +right\n0 +dash\n2 -dash\n20 +dash\n22 -dash\n60 +up\n60 +dash\n62 -dash\n88 +dash",
     .spawn = {20.5F, 1}},
    {"0 +right\n0 +dash\n2 -dash\n6 +jump\n60 -jump\n62 +down\n62 +dash\n68 +jump",
     .spawn = {5.5F, 1}},
    {"20 +right\n50 +jump", .spawn = {20.7F, 18}, .objects = WALL},
    {"0 +right\n10 -right\n10 +left\n16 +jump", .spawn = {20.7F, 10}, .objects = WALL},
    {"2 +jump", .spawn = {20.6F, 10}, .objects = WALL},
    {"0 +grab\n2 +up\n40 -up\n80 +down", .spawn = {20.7F, 10}, .objects = WALL},
    {"0 +right\n20 -right\n20 +up", .spawn = {20.7F, 20.5F}, .objects = WALL},
    {"0 +grab\n0 +up", .spawn = {20.7F, 20},
     .objects = WALL "<object type='solid' x='340' y='-334' width='64' height='16'/>"},
    {"0 +up\n40 -up\n44 +right", .spawn = {20.5F, 1}, .objects = LADDER},
    {"0 +right\n20 +up\n50 +jump", .spawn = {20.5F, 2}, .objects = POOL},
    {"", .spawn = {20.5F, 6}, .objects = POOL},
    {"0 +right\n2 +attack\n4 -attack\n40 +shoot\n42 -shoot\n48 +shoot", .spawn = {20.5F, 1},
     .opponent_x = 40},
    {"0 +down\n4 +grab", .spawn = {20.5F, 9}},
    {"0 +down\n10 +attack\n12 -down", .spawn = {20.5F, 4}, .opponent_x = 20.5F},
    {"", .spawn = {20.5F, 3}, .opponent_x = 20.5F},
    {"0 +right\n20 -right", .spawn = {20.5F, 1}, .opponent_x = 22},
    {"0 +right\n20 -right", .spawn = {20.5F, 1}, .opponent_x = 22, .deadly = true},
};

/// All that is compared after a tick.
typedef struct sample {
    actl_vec2 position, size, shot_velocity, shot_extent;
    float health, shot_damage, stamina, invulnerable;
    int32_t shot_pierce;
    char action[NAME_SIZE];
} sample;

typedef struct samples {
    sample at[TOUR_TICKS * MAX_RATE_FACTOR];
} samples;

static void scale_input(const char *input, int factor, char text[TEXT_SIZE]) {
    size_t length = 0;
    text[0] = '\0';
    for (const char *line = input; *line; line = ascii_next_row(line)) {
        char *rest;
        const long tick = strtol(line, &rest, 10);
        length += (size_t)snprintf(text + length, TEXT_SIZE - length, "%ld%.*s\n", tick * factor,
                                   (int)strcspn(rest, "\n"), rest);
    }
}

static void take_sample(const play *run, sample *out) {
    const frame now = frame_of(run, run->player);
    const actl_actor_info hero = play_actor(run, run->player);
    const actl_projectile *shot = actl_stage_projectile_at(run->stage, 0);
    out->position = now.body.position;
    out->size = now.body.size;
    out->health = now.combat.health;
    out->invulnerable = now.combat.invulnerable;
    out->stamina =
        actl_get_number(hero.moveset, hero.controller, actl_find_number(hero.moveset, "stamina"));
    for (size_t i = 1; shot; shot = actl_stage_projectile_at(run->stage, i++)) {
        out->shot_velocity = shot->velocity;
        out->shot_extent = shot->extent;
        out->shot_pierce = shot->pierce;
        out->shot_damage += shot->damage;
    }
    snprintf(out->action, sizeof out->action, "%s", now.action);
}

/// `factor` is the moveset's tick rate over 60.
static void play_leg(const leg *part, const actl_moveset *moveset, int factor, samples *out) {
    char text[TEXT_SIZE];
    char opponent[TEXT_SIZE];
    scale_input(part->input, factor, text);
    snprintf(opponent, sizeof opponent,
             "moveset dummy { tick_rate %d  resource health { max 10 }  passive idle {} }",
             60 * factor);
    fight bout = start_fight((take){.level = part->level,
                                    .objects = part->objects,
                                    .custom = moveset,
                                    .input = text,
                                    .spawn = part->spawn},
                             opponent);
    if (part->opponent_x != 0) {
        add_opponent(&bout, part->opponent_x, part->deadly ? 99 : 1);
    }
    memset(out, 0, sizeof *out);
    for (int tick = 0; tick < TOUR_TICKS * factor; tick++) {
        play_step(&bout.run);
        take_sample(&bout.run, &out->at[tick]);
    }
    end_fight(&bout);
}

static bool are_same(const samples *a, const samples *b) {
    return memcmp((const char *)a, (const char *)b, sizeof *a) == 0;
}

/// A value that is far enough from the hero's to show in the tour.
static float other_value(const actl_param *param) {
    static const actl_param chosen[] = {
        {"jump_hold_ticks", 6},   {"jump_boost", 2},          {"jump_height", 2},
        {"jump_time", 0.25F},     {"air_jumps", 0},           {"dashes", 0},
        {"skid_speed", 9},        {"max_slope", 30},          {"swim_depth", 2},
        {"corner_correction", 0}, {"dash_cooldown_ticks", 2}, {"shot_gravity", 9},
        {"shot_pierce", 1},

    };
    for (size_t i = 0; i < COUNT(chosen); i++) {
        if (strcmp(chosen[i].name, param->name) == 0) {
            return chosen[i].value;
        }
    }
    return strstr(param->name, "_ticks") ? floorf(param->value / 2) : param->value / 2;
}

static void expect_modifier_to_act(const actl_param *param, const samples *usual) {
    char text[TEXT_SIZE];
    const double value = other_value(param);
    snprintf(text, sizeof text,
             "moveset m extends hero { fact on = true  modify %s { when on  set %.9g } }",
             param->name, value);
    actl_moveset *modified = parse_moveset(text);
    snprintf(text, sizeof text, "moveset m extends hero { param %s = %.9g }", param->name, value);
    actl_moveset *plain = parse_moveset(text);
    static samples by_modifier;
    static samples by_value;
    size_t i = 0;
    for (; i < COUNT(TOUR); i++) {
        play_leg(&TOUR[i], plain, 1, &by_value);
        if (!are_same(&by_value, &usual[i])) {
            play_leg(&TOUR[i], modified, 1, &by_modifier);
            cr_expect(are_same(&by_modifier, &by_value),
                      "in leg %zu, a modifier on %s does not act as the same value does", i,
                      param->name);
            break;
        }
    }
    cr_expect_lt(i, COUNT(TOUR), "no leg of the tour shows %s", param->name);
    actl_moveset_destroy(plain);
    actl_moveset_destroy(modified);
}

Test(tour, a_modifier_on_any_parameter_acts_as_that_value_does) {
    static samples usual[COUNT(TOUR)];
    actl_moveset *hero = actl_moveset_stock("hero", NULL, NULL);
    for (size_t i = 0; i < COUNT(TOUR); i++) {
        play_leg(&TOUR[i], hero, 1, &usual[i]);
    }
    const actl_moveset_desc *desc = actl_moveset_describe(hero);
    cr_assert_gt(desc->param_count, 80);
    for (size_t i = 0; i < desc->param_count; i++) {
        expect_modifier_to_act(&desc->params[i], usual);
    }
    actl_moveset_destroy(hero);
}

/// Whether the fast run, within two slow ticks of this one, is as near as a slow tick's travel.
static bool is_matched(const samples *fast, int tick, const sample *slow) {
    const float tolerance = 0.25F;
    for (int i = 2 * tick - 3; i <= 2 * tick + 5; i++) {
        const sample *other = &fast->at[i < 0 ? 0 : i];
        if (fabsf(other->position.x - slow->position.x) < tolerance &&
            fabsf(other->position.y - slow->position.y) < tolerance &&
            other->health == slow->health && other->invulnerable == slow->invulnerable &&
            fabsf(other->stamina - slow->stamina) < 2 && strcmp(other->action, slow->action) == 0) {
            return true;
        }
    }
    return false;
}

Test(tour, at_120_ticks_a_second_each_move_has_the_same_place_and_time) {
    static samples slow;
    static samples fast;
    actl_moveset *hero = actl_moveset_stock("hero", NULL, NULL);
    actl_moveset *quick = parse_moveset("moveset m extends hero { tick_rate 120 }");
    for (size_t i = 0; i < COUNT(TOUR); i++) {
        play_leg(&TOUR[i], hero, 1, &slow);
        play_leg(&TOUR[i], quick, 2, &fast);
        int tick = 0;
        while (tick < TOUR_TICKS - 3 && is_matched(&fast, tick, &slow.at[tick])) {
            tick++;
        }
        const sample *was = &slow.at[tick];
        const sample *is = &fast.at[2 * tick + 1];
        cr_expect_eq(tick, TOUR_TICKS - 3, "leg %zu, tick %d: %s at (%g, %g), but %s at (%g, %g)",
                     i, tick, was->action, was->position.x, was->position.y, is->action,
                     is->position.x, is->position.y);
    }
    actl_moveset_destroy(hero);
    actl_moveset_destroy(quick);
}
