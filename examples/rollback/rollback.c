// Rollback netcode in one process. Two peers each run a stage and play one of its two characters.
// Each hears of the other's buttons late and out of order, guesses in the meantime, and goes back
// when it has guessed wrong. Both must end as a stage that knew everything does.
#include <actionctl/save.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { TICKS = 900, MAX_DELAY = 7, WINDOW = MAX_DELAY + 1 };

static const char *const names[2] = {"player", "rival"};

typedef struct peer {
    actl_stage *stage;
    size_t capacity;
    char *snapshots; // Of the last WINDOW ticks, each from before the tick ran.
    uint16_t buttons[2][TICKS];
    bool known[2][TICKS]; // Otherwise `buttons` has a guess.
    int rollbacks;
} peer;

static void save_state(const peer *self) {
    char *slot = self->snapshots + actl_stage_tick(self->stage) % WINDOW * self->capacity;
    actl_stage_snapshot(self->stage, slot, self->capacity);
}

static bool load_state(const peer *self, uint32_t tick) {
    const char *slot = self->snapshots + tick % WINDOW * self->capacity;
    return actl_stage_restore(self->stage, slot, self->capacity) == ACTL_OK;
}

static void advance_frame(peer *self) {
    const uint32_t tick = actl_stage_tick(self->stage);
    save_state(self);
    for (int side = 0; side < 2; side++) {
        if (!self->known[side][tick]) { // Guess that nothing has changed.
            self->buttons[side][tick] = tick > 0 ? self->buttons[side][tick - 1] : 0;
        }
        const actl_intent intent = {.held = self->buttons[side][tick]};
        actl_stage_set_intent(self->stage, actl_stage_find(self->stage, names[side]), &intent);
    }
    actl_stage_step(self->stage);
}

static bool receive(peer *self, int side, uint32_t tick, uint16_t buttons) {
    const uint32_t now = actl_stage_tick(self->stage);
    const bool guessed_wrong = tick < now && self->buttons[side][tick] != buttons;
    self->buttons[side][tick] = buttons;
    self->known[side][tick] = true;
    if (guessed_wrong) {
        if (!load_state(self, tick)) {
            return false;
        }
        self->rollbacks++;
        while (actl_stage_tick(self->stage) < now) {
            advance_frame(self); // Its events have been shown once already: play no sound.
        }
    }
    return true;
}

// Stands in for the two players' thumbs, and for the network.
static uint32_t noise(uint32_t a, uint32_t b) {
    uint32_t value = (a * 2 + b + 1) * 2654435761U;
    value = (value ^ value >> 15) * 2246822519U;
    return value ^ value >> 13;
}

static uint16_t thumbs(int side, uint32_t tick) {
    const uint32_t allowed =
        ACTL_BUTTON_LEFT | ACTL_BUTTON_RIGHT | ACTL_BUTTON_JUMP | ACTL_BUTTON_ATTACK;
    return (uint16_t)(noise(tick / 11 + TICKS, (uint32_t)side) & allowed);
}

static uint32_t arrival(int side, uint32_t tick) {
    return tick + 1 + noise(tick, (uint32_t)side) % MAX_DELAY;
}

// Peers 0 and 1 play. Peer 2 gets every input at once.
static bool play(peer peers[3]) {
    bool good = true;
    for (uint32_t now = 0; now < TICKS + WINDOW; now++) {
        for (int side = 0; side < 2; side++) {
            for (uint32_t sent = now > WINDOW ? now - WINDOW : 0; sent < TICKS && sent <= now;
                 sent++) {
                if (sent == now) {
                    good &= receive(&peers[side], side, sent, thumbs(side, sent));
                    good &= receive(&peers[2], side, sent, thumbs(side, sent));
                } else if (arrival(side, sent) == now) {
                    good &= receive(&peers[1 - side], side, sent, thumbs(side, sent));
                }
            }
        }
        for (int i = 0; i < 3 && now < TICKS; i++) {
            advance_frame(&peers[i]);
        }
    }
    for (int i = 0; i < 3; i++) {
        const uint64_t hash = actl_stage_hash(peers[i].stage);
        printf("peer %d: %3d rollbacks, hash %016" PRIx64 "\n", i, peers[i].rollbacks, hash);
        good &= hash == actl_stage_hash(peers[2].stage) && (peers[i].rollbacks > 0) == (i < 2);
    }
    return good;
}

int main(int argc, char **argv) {
    static peer peers[3];
    actl_error error = {.message = "out of memory"};
    const char *path = argc > 1 ? argv[1] : "examples/rollback/arena.tmx";
    actl_level *level = actl_level_load(&(actl_level_desc){.path = path}, &error);
    bool ready = level != NULL;
    for (int i = 0; ready && i < 3; i++) {
        peers[i].stage = actl_stage_create(&(actl_stage_desc){.level = level}, &error);
        peers[i].capacity = actl_stage_snapshot_capacity(peers[i].stage);
        peers[i].snapshots = peers[i].stage != NULL ? calloc(WINDOW, peers[i].capacity) : NULL;
        ready = peers[i].snapshots != NULL;
    }
    if (!ready) {
        fprintf(stderr, "%s: %s\n", path, error.message);
    }
    const bool agreed = ready && play(peers);
    for (int i = 0; i < 3; i++) {
        free(peers[i].snapshots);
        actl_stage_destroy(peers[i].stage);
    }
    actl_level_destroy(level);
    return agreed ? EXIT_SUCCESS : EXIT_FAILURE;
}
