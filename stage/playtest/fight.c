// Strikes an opponent or a breakable solid. Trials know nothing of combat, so it plays a number of
// short random bursts of buttons on the stage itself, keeps the best, and goes on from there.
#include "explorer.h"

#include <actionctl/stage_combat.h>

enum {
    BURSTS = 16,     ///< That are tried for each one that is kept.
    BURST_STEPS = 3, ///< Changes of buttons in a burst.
    MAX_ROUNDS = 300,
    PATIENCE_ROUNDS = 20, ///< Without a blow, against an opponent.
    SOLID_ROUNDS = 3,     ///< Likewise, against a solid.
};

// A burst's score, in metres of distance from the target.
static const float score_per_damage_dealt = 100;
static const float score_per_damage_taken = 40;
static const float score_of_death = 10000;

static uint32_t draw(uint64_t *random, uint32_t choices) {
    *random = actli_hash_word(*random, 1);
    return (uint32_t)(*random >> 32U) % choices;
}

static actl_vec2 middle_of(const explorer *self, const target *aim) {
    const int32_t slot =
        aim->kind == TARGET_OPPONENT ? actli_stage_slot(self->stage, (actl_actor)aim->tag) : -1;
    const actl_bounds box =
        slot >= 0 ? nav_body_bounds(actli_stage_body(self->stage, (uint32_t)slot)) : aim->bounds;
    return (actl_vec2){(box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2};
}

static uint16_t draw_buttons(const explorer *self, const target *aim, uint64_t *random) {
    static const uint16_t verticals[] = {0, 0, 0, ACTL_BUTTON_UP, ACTL_BUTTON_DOWN};
    const bool rightward = middle_of(self, aim).x > explorer_body(self)->position.x;
    const uint16_t toward = rightward ? ACTL_BUTTON_RIGHT : ACTL_BUTTON_LEFT;
    const uint16_t sides[] = {toward, toward, toward ^ NAV_STEER, 0};
    uint16_t others[ACTL_BUTTON_COUNT + 2] = {0, ACTL_BUTTON_ATTACK};
    uint32_t other_count = 2;
    for (unsigned button = 1; button < 1U << ACTL_BUTTON_COUNT; button <<= 1U) {
        if (self->abilities.heard_buttons & button) {
            others[other_count++] = (uint16_t)button;
        }
    }
    uint16_t buttons = sides[draw(random, ACTLI_COUNT(sides))];
    buttons |= verticals[draw(random, ACTLI_COUNT(verticals))];
    buttons |= others[draw(random, other_count)];
    return draw(random, 3) == 0 ? buttons | ACTL_BUTTON_JUMP : buttons;
}

/// Plays the burst that `seed` stands for, and returns its score.
static float play_burst(explorer *self, const target *aim, uint64_t seed) {
    const uint32_t room = self->room;
    uint64_t random = actli_hash_word(ACTLI_HASH_SEED, seed);
    self->damage_dealt = self->damage_taken = 0;
    bool alive = true;
    for (int step = 0; step < BURST_STEPS && alive; step++) {
        const uint16_t buttons = draw_buttons(self, aim, &random);
        const uint32_t ticks = (5 + draw(&random, 16)) * self->simulator.time_scale;
        // The last tick keeps only the directions, so that the next step's buttons are new presses.
        for (uint32_t tick = 1; tick <= ticks && alive; tick++) {
            alive = actli_explorer_play(
                self, (way_input){.held = tick < ticks ? buttons : buttons & NAV_STEER});
        }
    }
    const float harm = self->damage_taken * score_per_damage_taken + (alive ? 0 : score_of_death);
    const float gap = nav_distance(explorer_body(self)->position, middle_of(self, aim));
    const float score = self->damage_dealt * score_per_damage_dealt - gap +
                        (self->objective->accepts_death ? harm : -harm);
    return self->room == room ? score : -INFINITY;
}

static void play_best_burst(explorer *self, const target *aim, bookmark *before) {
    const uint64_t first_seed = self->simulator.ticks;
    uint64_t best_seed = first_seed;
    float best = -INFINITY;
    actli_bookmark_set(self, before);
    for (uint64_t seed = first_seed; seed < first_seed + BURSTS; seed++) {
        const float score = play_burst(self, aim, seed);
        best_seed = score > best ? seed : best_seed;
        best = fmaxf(best, score);
        actli_bookmark_return(self, before);
    }

    play_burst(self, aim, best_seed);
}

void actli_explorer_fight(explorer *self, int32_t index) {
    const bool solid = self->targets.items[index].kind == TARGET_BREAKABLE;
    const uint32_t deaths = self->deaths;
    const uint64_t terrain = self->terrain;
    bookmark before = {0};
    bool only_dies = false;
    for (uint32_t round = 0, futile = 0;
         round < MAX_ROUNDS && futile < (solid ? SOLID_ROUNDS : PATIENCE_ROUNDS); round++) {
        const bool done = self->objective->accepts_death && self->deaths != deaths;
        if (done || !actli_explorer_may_go_on(self) || !actli_explorer_await_control(self, false) ||
            !actli_explorer_prepare(self) || !self->targets.items[index].present ||
            self->terrain != terrain) {
            break;
        }
        if (!solid && !nav_overlaps(nav_body_bounds(explorer_body(self)),
                                    self->targets.items[index].bounds)) {
            actli_explorer_want_only(self, index);
            if (actli_explorer_travel(self) < 0) {
                break;
            }
        }
        const target *aim = &self->targets.items[index];
        const actl_actor opponent = solid ? 0 : (actl_actor)aim->tag;
        self->opponent = only_dies ? self->actor : opponent;
        const actl_vec2 middle = middle_of(self, aim);
        const uint64_t distant_changes = actli_hash_distant_changes(self, middle);
        play_best_burst(self, aim, &before);
        if (solid && actli_hash_distant_changes(self, middle) == distant_changes) {
            actli_explorer_keep_ground(self);
        }
        actl_combat_info info = {0};
        actl_stage_combat_info(self->stage, opponent, &info);
        // One without health never dies. It may be a lever, or else a way to die.
        only_dies |= self->damage_dealt > 0 && info.max_health == 0;
        if (only_dies && (solid || !self->objective->accepts_death)) {
            break;
        }
        const bool harmed = self->objective->accepts_death && self->damage_taken > 0;
        futile = self->damage_dealt > 0 || harmed ? 0 : futile + 1;
    }
    actli_bookmark_free(self, &before);
}
