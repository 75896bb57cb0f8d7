// Rollback netcode in one process. Two peers each run a stage and play one of its two characters.
// Each hears of the other's input late and out of order, guesses in the meantime, and goes back
// when it has guessed wrong. Both must end as a stage that knew everything does.
#include <actionctl/save.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TICKS = 900, MAX_DELAY = 7, WINDOW = MAX_DELAY + 1 };

static const char *const names[2] = {"player", "rival"};

// What goes over the network. A stick of two floats and the buttons would take 10 bytes.
typedef struct input {
    uint16_t held;
    int8_t stick_x, stick_y; // From -127 to 127.
} input;

_Static_assert(sizeof(input) <= 9, "GGPO sends at most 9 bytes a player");

static actl_intent intent_of(input sent) {
    return (actl_intent){.held = sent.held,
                         .stick = {(float)sent.stick_x / 127, (float)sent.stick_y / 127}};
}

typedef struct peer {
    actl_stage *stage;
    size_t capacity;
    char *snapshots; // Of the last WINDOW ticks, each from before the tick ran.
    input inputs[2][TICKS];
    bool known[2][TICKS]; // Otherwise `inputs` has a guess.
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

// The buffer is of an earlier tick, so a spare stage reads it, and the running one is left alone.
static bool log_game_state(actl_stage *spare, FILE *log, const void *buffer, size_t size) {
    if (actl_stage_restore(spare, buffer, size) != ACTL_OK) {
        return false;
    }
    fprintf(log, "tick %" PRIu32 ": hash %016" PRIx64 "\n", actl_stage_tick(spare),
            actl_stage_hash(spare));
    for (actl_actor actor = actl_stage_next(spare, 0); actor;
         actor = actl_stage_next(spare, actor)) {
        actl_actor_info info;
        actl_stage_actor(spare, actor, &info);
        fprintf(log, "  %s at %.9g,%.9g in %s\n", info.name, (double)info.body.position.x,
                (double)info.body.position.y,
                actl_get_active(info.moveset, info.controller, 0).name);
    }
    return true;
}

static void advance_frame(peer *self) {
    const uint32_t tick = actl_stage_tick(self->stage);
    save_state(self);
    for (int side = 0; side < 2; side++) {
        if (!self->known[side][tick]) { // Guess that nothing has changed.
            self->inputs[side][tick] = tick > 0 ? self->inputs[side][tick - 1] : (input){0};
        }
        const actl_intent intent = intent_of(self->inputs[side][tick]);
        actl_stage_set_intent(self->stage, actl_stage_find(self->stage, names[side]), &intent);
    }
    actl_stage_step(self->stage);
}

static bool receive(peer *self, int side, uint32_t tick, input sent) {
    const uint32_t now = actl_stage_tick(self->stage);
    const bool guessed_wrong =
        tick < now && memcmp(&self->inputs[side][tick], &sent, sizeof sent) != 0;
    self->inputs[side][tick] = sent;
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

static input thumbs(int side, uint32_t tick) {
    const uint32_t bits = noise(tick / 11 + TICKS, (uint32_t)side);
    return (input){.held = (uint16_t)(bits & (ACTL_BUTTON_JUMP | ACTL_BUTTON_ATTACK)),
                   .stick_x = (int8_t)((int)(bits >> 16) % 255 - 127)};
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
    bool agreed = ready && play(peers);
    if (agreed) { // Peer 2 is done, and serves as the spare for peer 0's oldest snapshot.
        const char *oldest = peers[0].snapshots + TICKS % WINDOW * peers[0].capacity;
        agreed = log_game_state(peers[2].stage, stdout, oldest, peers[0].capacity) &&
                 actl_stage_tick(peers[2].stage) == TICKS - WINDOW;
    }
    for (int i = 0; i < 3; i++) {
        free(peers[i].snapshots);
        actl_stage_destroy(peers[i].stage);
    }
    actl_level_destroy(level);
    return agreed ? EXIT_SUCCESS : EXIT_FAILURE;
}
