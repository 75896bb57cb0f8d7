// Combat in a game's own loop, with no stage: a hero swings at a training post.
#include <actionctl/actionctl.h>
#include <actionctl/combat.h>
#include <stdlib.h>

enum { HERO, POST, FIGHTER_COUNT };

typedef struct duel {
    actl_moveset *moveset;
    actl_controller *controllers[FIGHTER_COUNT];
    actl_combat_memory memories[FIGHTER_COUNT];
} duel;

static void apply(const actl_blow *blow, void *user) {
    duel *game = user;
    actl_controller *attacker = game->controllers[blow->attacker];
    actl_controller *target = game->controllers[blow->target];
    actl_hit(game->moveset, target, blow->side, blow->knockback, blow->damage);
    actl_strike(game->moveset, attacker);
    actl_freeze(game->moveset, target, blow->stop_ticks);
    actl_freeze(game->moveset, attacker, blow->stop_ticks);
}

static void tick(duel *game, void *scratch, size_t scratch_size) {
    actl_output outputs[FIGHTER_COUNT];
    actl_fighter fighters[FIGHTER_COUNT];
    for (uint32_t i = 0; i < FIGHTER_COUNT; i++) {
        actl_intent intent = {.held = i == HERO ? ACTL_BUTTON_ATTACK : 0};
        actl_body body = {.position = {(float)i, 0}, .on_ground = true};
        actl_input input = {.intent = &intent, .body = &body};
        actl_step(game->moveset, game->controllers[i], &input, &outputs[i], NULL);
        fighters[i] = (actl_fighter){.id = i + 1,
                                     .position = body.position,
                                     .size = outputs[i].size,
                                     .hitboxes = outputs[i].hitboxes,
                                     .hitbox_count = outputs[i].hitbox_count,
                                     .invulnerable = outputs[i].invulnerable,
                                     .memory = &game->memories[i]};
    }
    actl_combat_resolve(fighters, FIGHTER_COUNT, scratch, scratch_size, apply, game);
}

int main(void) {
    duel game = {.moveset = actl_moveset_stock("hero", NULL, NULL)};
    size_t scratch_size = actl_combat_scratch_size(FIGHTER_COUNT);
    void *scratch = malloc(scratch_size);
    game.controllers[HERO] = actl_controller_create(game.moveset, NULL);
    game.controllers[POST] = actl_controller_create(game.moveset, NULL);
    float health = 0;
    if (scratch && game.controllers[HERO] && game.controllers[POST]) {
        for (int i = 0; i < 30; i++) {
            tick(&game, scratch, scratch_size);
        }
        int32_t id = actl_find_number(game.moveset, "health");
        health = actl_get_number(game.moveset, game.controllers[POST], id);
    }
    actl_controller_destroy(game.moveset, game.controllers[HERO]);
    actl_controller_destroy(game.moveset, game.controllers[POST]);
    actl_moveset_destroy(game.moveset);
    free(scratch);
    return health == 4 ? 0 : 1; // One swing takes one of five.
}
