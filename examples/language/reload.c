// Swaps a moveset under a character in the middle of an attack, and asks why it does what it does.
#include <actionctl/controller.h>
#include <actionctl/explain.h>
#include <actionctl/language.h>
#include <stdio.h>
#include <string.h>

typedef struct character {
    actl_moveset *moves;
    actl_controller *controller;
} character;

static void report(const actl_error *error, void *user) {
    char text[2048];
    actl_error_format(error, text, sizeof text);
    (void)fprintf(user, "%s\n", text);
}

static bool reload(character *who, const char *text) {
    const actl_moveset_text_desc desc = {.report = report, .report_user = stderr};
    actl_moveset *moves = actl_moveset_parse(text, strlen(text), &desc, NULL);
    actl_controller *next = moves ? actl_controller_create(moves, NULL) : NULL;
    if (!next || actl_controller_reload(who->moves, who->controller, moves, next, NULL, NULL)) {
        actl_controller_destroy(moves, next);
        actl_moveset_destroy(moves);
        return false; // The old moveset keeps running.
    }
    actl_controller_destroy(who->moves, who->controller);
    actl_moveset_destroy(who->moves);
    *who = (character){moves, next};
    return true;
}

static void explain(const character *who, const actl_input *input) {
    actl_explanation *ladder = actl_explain(who->moves, who->controller, input, NULL);
    for (size_t i = 0; ladder && i < ladder->count; i++) {
        printf("%-10s %s\n", ladder->verdicts[i].name, ladder->verdicts[i].why);
    }
    actl_explanation_destroy(ladder);
}

int main(void) {
    character knight = {.moves = actl_moveset_stock("basic", NULL, NULL)};
    knight.controller = actl_controller_create(knight.moves, NULL);
    const actl_input input = {.intent = &(actl_intent){.held = ACTL_BUTTON_ATTACK},
                              .body = &(actl_body){.on_ground = true}};
    actl_output out;
    for (int tick = 0; tick < 10; tick++) {
        actl_step(knight.moves, knight.controller, &input, &out, NULL);
    }
    const bool took_broken = reload(&knight, "moveset m extends basic { change atack { } }");
    const bool took_good =
        reload(&knight, "moveset m extends basic { change attack { ticks 40 } }");
    for (int tick = 10; tick < 30; tick++) {
        actl_step(knight.moves, knight.controller, &input, &out, NULL);
    }
    explain(&knight, &input); // attack     wins: runs on, at frame 30
    const int32_t frame = actl_get_active(knight.moves, knight.controller, 0).frame;
    actl_controller_destroy(knight.moves, knight.controller);
    actl_moveset_destroy(knight.moves);
    return !took_broken && took_good && frame == 29 ? 0 : 1;
}
