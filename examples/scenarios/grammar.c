// Scenarios as the sentences of a grammar. Each seed derives another quest:
//
//   quest  -> sequence(errand, reward)
//   errand -> fetch | sequence(errand, errand) | parallel(errand, gossip)
#include "village.h"

#include <stdio.h>

enum { MAX_DEPTH = 3, MAX_TERMS = 128, QUESTS = 5 };

/// A runner copies the terms that it starts, so they need only last until then.
typedef struct writer {
    actl_term terms[MAX_TERMS];
    size_t used;
    uint32_t seed;
    int fetches;
} writer;

static const char text[] =
    "scenario fetch(place) = sequence(walk_to(\"hero\", place), give(\"hero\", \"token\"))\n"
    "scenario gossip = say(\"squire\", \"They say that the mill is haunted.\", 20)\n"
    "scenario reward = sequence(walk_to(\"hero\", 0, 0), set(\"quest_done\"))\n";

static uint32_t roll(writer *out, uint32_t sides) {
    out->seed = out->seed * 1664525U + 1013904223U;
    return (out->seed >> 16U) % sides;
}

static actl_term *add_call(writer *out, actl_term *term, const char *name, uint32_t count) {
    actl_term *arguments = &out->terms[out->used];
    out->used += count;
    *term = (actl_term){.call = name, .count = count, .arguments = arguments};
    return arguments;
}

static void derive_errand(writer *out, actl_term *term, int depth) {
    static const char *const places[] = {"well", "mill", "tower"};
    const uint32_t rule = depth == MAX_DEPTH ? 0 : roll(out, 3);
    if (rule == 0) {
        *add_call(out, term, "fetch", 1) = ACTL_TEXT(places[roll(out, 3)]);
        out->fetches++;
        return;
    }
    actl_term *parts = add_call(out, term, rule == 1 ? "sequence" : "parallel", 2);
    derive_errand(out, &parts[0], depth + 1);
    if (rule == 1) {
        derive_errand(out, &parts[1], depth + 1);
    } else {
        parts[1] = ACTL_CALL0("gossip");
    }
}

int main(void) {
    village game = {.things = {{.name = "hero"},
                               {.name = "well", .x = 2},
                               {.name = "mill", .x = -3},
                               {.name = "tower", .x = 5}}};
    village_open(&game, text, NULL, 0);
    int fetches = 0;
    int done = 0;
    for (uint32_t seed = 1; seed <= QUESTS; seed++) {
        printf("Quest %u:\n", seed);
        writer out = {.seed = seed * 7919};
        actl_term errand;
        derive_errand(&out, &errand, 0);
        village_start(&game, &ACTL_CALL("sequence", errand, ACTL_CALL0("reward")));
        actl_runner_set(game.runner, NULL, "quest_done", 0);
        village_run(&game, 1000);
        fetches += out.fetches;
        done += actl_runner_get(game.runner, NULL, "quest_done") != 0;
    }
    return village_close(&game,
                         done == QUESTS && fetches > QUESTS &&
                             actl_runner_get(game.runner, "hero", "token") == (float)fetches);
}
