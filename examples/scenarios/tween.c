// Motion tweens, built in C: a title drops in with a bounce, stays, and fades as it rises.
#include "village.h"

#include <stdio.h>

#define TWEEN(property, to, ticks, easing)                                                         \
    ACTL_CALL("tween", ACTL_TEXT("title"), ACTL_TEXT(property), ACTL_NUMBER(to),                   \
              ACTL_NUMBER(ticks), ACTL_TEXT(easing))

int main(void) {
    village game = {.things = {{.name = "title", .y = 40, .opacity = 1}}};
    village_open(&game, NULL, NULL, 0);
    village_start(&game, &ACTL_CALL("sequence", TWEEN("y", 0, 36, "bounce"),
                                    ACTL_CALL("wait", ACTL_NUMBER(9)),
                                    ACTL_CALL("parallel", TWEEN("y", 10, 15, "in"),
                                              TWEEN("opacity", 0, 15, "linear"))));

    const thing *title = village_thing(&game, "title");
    bool landed = false;
    while (game.tick <= 60) {
        village_run(&game, 3);
        printf("%*s%s\n", (int)title->y, "", title->opacity > 0.5F ? "TITLE" : ".....");
        landed = landed || title->y == 0;
    }
    return village_close(&game, landed && title->y == 10 && title->opacity == 0);
}
