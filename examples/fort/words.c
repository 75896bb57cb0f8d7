// The atoms and methods that the fort's brains are written in.
#include "fort.h"

#include <stdio.h>

enum { ROBOTS_PER_WORKSHOP = 2 };

/// How much `self` wants `other` as its target: 0 for not at all.
typedef float score_fn(const unit *self, const unit *other);

static unit *self_of(const actl_brain_call *call) {
    return ((const turn *)call->user)->self;
}

static fort *game_of(const actl_brain_call *call) {
    return ((const turn *)call->user)->game;
}

static unit *target_of(const actl_brain_call *call) {
    const int slot = fort_find(game_of(call), self_of(call)->target);
    return slot < 0 ? NULL : &game_of(call)->units[slot];
}

static bool in_range(const unit *self, const unit *other) {
    return distance(self->position, other->position) <= kinds[self->kind].range;
}

/// Important, near and nearly dead is best. A tower cannot go to what it cannot reach.
static float enemy_score(const unit *self, const unit *other) {
    if (kinds[self->kind].hostile == kinds[other->kind].hostile ||
        (kinds[self->kind].speed == 0 && !in_range(self, other))) {
        return 0;
    }
    const float weakness = 2 - other->life / kinds[other->kind].life;
    return kinds[other->kind].importance * weakness /
           (1 + distance(self->position, other->position));
}

static float repair_score(const unit *self, const unit *other) {
    const kind_info *kind = &kinds[other->kind];
    const float need = kind->speed == 0 ? 1 - other->life / kind->life : 0;
    return kind->importance * need / (4 + distance(self->position, other->position));
}

static uint32_t best(const actl_brain_call *call, score_fn *score) {
    const unit *units = game_of(call)->units;
    uint32_t chosen = 0;
    float highest = 0;
    for (const unit *other = units; other < units + MAX_UNITS; other++) {
        const float value = other->id && other->life > 0 ? score(self_of(call), other) : 0;
        if (value > highest) {
            highest = value;
            chosen = other->id;
        }
    }
    return chosen;
}

static bool alive(const actl_brain_call *call) {
    return self_of(call)->life > 0;
}

static bool after(const actl_brain_call *call) {
    return (float)call->agent->ticks >= call->number;
}

static bool loaded(const actl_brain_call *call) {
    return game_of(call)->tick >= self_of(call)->loaded_tick;
}

static bool enemy_in_range(const actl_brain_call *call) {
    return best(call, enemy_score) != 0;
}

static bool tower_damaged(const actl_brain_call *call) {
    return best(call, repair_score) != 0;
}

static bool target_alive(const actl_brain_call *call) {
    return target_of(call) != NULL;
}

static bool target_in_range(const actl_brain_call *call) {
    const unit *target = target_of(call);
    return target && in_range(self_of(call), target);
}

static bool target_damaged(const actl_brain_call *call) {
    const unit *target = target_of(call);
    return target && target->life < kinds[target->kind].life;
}

static bool robots_needed(const actl_brain_call *call) {
    const unit *units = game_of(call)->units;
    int wanted = 0;
    for (const unit *other = units; other < units + MAX_UNITS; other++) {
        if (other->id) {
            wanted += (other->kind == WORKSHOP) * ROBOTS_PER_WORKSHOP - (other->kind == REPAIRER);
        }
    }
    return wanted > 0;
}

static void pick_enemy(const actl_brain_call *call) {
    self_of(call)->target = best(call, enemy_score);
}

static void pick_tower(const actl_brain_call *call) {
    self_of(call)->target = best(call, repair_score);
}

/// Goes straight, or else along the wall, which neither side may cross.
static void approach(const actl_brain_call *call) {
    unit *self = self_of(call);
    const unit *target = target_of(call);
    if (!target || in_range(self, target)) {
        return;
    }
    const actl_vec2 from = self->position;
    const float share = kinds[self->kind].speed / distance(from, target->position);
    const actl_vec2 to = {from.x + (target->position.x - from.x) * share,
                          from.y + (target->position.y - from.y) * share};
    const actl_vec2 tries[] = {to, {to.x, from.y}, {from.x, to.y}};
    for (int i = 0; i < 3; i++) {
        if (in_fort(tries[i]) != kinds[self->kind].hostile) {
            self->position = tries[i];
            return;
        }
    }
}

/// A blast weakens with the distance from its middle, and spares the side that fired it.
static void blast(fort *game, const kind_info *weapon, actl_vec2 middle) {
    for (unit *other = game->units; other < game->units + MAX_UNITS; other++) {
        const float away = distance(other->position, middle);
        if (other->id && kinds[other->kind].hostile != weapon->hostile && away < weapon->splash) {
            other->life -= weapon->damage / (away > 1 ? away : 1);
        }
    }
}

static void fire(const actl_brain_call *call) {
    fort *game = game_of(call);
    unit *self = self_of(call);
    unit *target = target_of(call);
    const kind_info *weapon = &kinds[self->kind];
    if (!target) {
        return;
    }
    self->loaded_tick = game->tick + weapon->reload_ticks;
    self->flash_tick = game->tick;
    self->flash_at = target->position;
    if (weapon->splash == 0 && fort_random(game) < weapon->accuracy) {
        target->life -= weapon->damage;
        return;
    }
    self->flash_at.x += fort_random(game) - 0.5F;
    self->flash_at.y += fort_random(game) - 0.5F;
    blast(game, weapon, self->flash_at);
}

static void repair(const actl_brain_call *call) {
    unit *target = target_of(call);
    if (target) {
        const float life = target->life + kinds[self_of(call)->kind].damage;
        target->life = life < kinds[target->kind].life ? life : kinds[target->kind].life;
        game_of(call)->repair_ticks++;
    }
}

static void beam_on(const actl_brain_call *call) {
    self_of(call)->mending = true;
}

static void beam_off(const actl_brain_call *call) {
    self_of(call)->mending = false;
}

static void roll_out_robot(const actl_brain_call *call) {
    fort_add(game_of(call), REPAIRER, self_of(call)->position);
}

static void pay_bounty(const actl_brain_call *call) {
    game_of(call)->coins += kinds[self_of(call)->kind].coins;
    game_of(call)->kills++;
}

static void explode(const actl_brain_call *call) {
    self_of(call)->flash_tick = game_of(call)->tick;
    self_of(call)->flash_at = self_of(call)->position;
}

static void vanish(const actl_brain_call *call) {
    self_of(call)->id = 0;
}

static const actl_brain_binding words[] = {
    {"alive", .atom = alive},
    {"after_#", .atom = after},
    {"loaded", .atom = loaded},
    {"enemy_in_range", .atom = enemy_in_range},
    {"tower_damaged", .atom = tower_damaged},
    {"target_alive", .atom = target_alive},
    {"target_in_range", .atom = target_in_range},
    {"target_damaged", .atom = target_damaged},
    {"robots_needed", .atom = robots_needed},
    {"pick_enemy", .method = pick_enemy},
    {"pick_tower", .method = pick_tower},
    {"approach", .method = approach},
    {"fire", .method = fire},
    {"repair", .method = repair},
    {"beam_on", .method = beam_on},
    {"beam_off", .method = beam_off},
    {"roll_out_robot", .method = roll_out_robot},
    {"pay_bounty", .method = pay_bounty},
    {"explode", .method = explode},
    {"vanish", .method = vanish},
};

static void print_diagnostic(const actl_error *error, void *user) {
    (void)user;
    char text[2048];
    actl_error_format(error, text, sizeof text);
    (void)fprintf(stderr, "%s\n", text);
}

bool load_brains(const char *folder, actl_brain *brains[KINDS]) {
    bool loaded_all = true;
    for (int kind = 0; kind < KINDS; kind++) {
        char path[1024];
        (void)snprintf(path, sizeof path, "%s/%s.brain", folder, kinds[kind].brain);
        const actl_brain_desc desc = {.path = path,
                                      .bindings = words,
                                      .binding_count = sizeof words / sizeof words[0],
                                      .report = print_diagnostic};
        brains[kind] = actl_brain_create(&desc, NULL);
        loaded_all = loaded_all && brains[kind];
    }
    return loaded_all;
}

void destroy_brains(actl_brain *brains[KINDS]) {
    for (int kind = 0; kind < KINDS; kind++) {
        actl_brain_destroy(brains[kind]);
    }
}
