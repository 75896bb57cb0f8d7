// Breakable things, and hazards that do damage.
#include "yard.h"

Test(breakable, a_sword_breaks_the_tile_that_it_reaches_and_not_the_one_underfoot) {
    for (size_t i = 0; backend_at(i); i++) {
        play run = start_yard("\n P~~~\n#~####", "", backend_at(i), "5 +attack");
        play_to(&run, 60);
        cr_assert_eq(run.counts[ACTL_EVENT_BREAK], 1);
        cr_assert(!is_solid_at(&run, 2.5F, 1.5F) && is_solid_at(&run, 3.5F, 1.5F) &&
                  is_solid_at(&run, 1.5F, 0.5F));
        play_end(&run);
    }
}

Test(breakable, each_shot_breaks_one_tile_and_ends_there) {
    for (size_t i = 0; backend_at(i); i++) {
        play run = start_yard("     ~~~\n P   ~~~\n~~~~~~~~", "", backend_at(i),
                              "5 +shoot\n6 -shoot\n45 +shoot\n46 -shoot");
        play_to(&run, 100);
        cr_assert_eq(run.counts[ACTL_EVENT_BREAK], 2);
        cr_assert(!is_solid_at(&run, 6.5F, 1.5F) && is_solid_at(&run, 7.5F, 1.5F) &&
                  is_solid_at(&run, 5.5F, 2.5F));
        play_end(&run);
    }
}

Test(breakable, an_object_of_several_pieces_breaks_whole_with_one_event) {
    const char *arch = "<object type='breakable' name='arch' x='96' y='80'><polygon points='0,0 "
                       "0,-32 48,-32 48,0 32,0 32,-16 16,-16 16,0'/></object>";
    play run = start_yard(FIELD, arch, NULL, "0 +shoot\n1 -shoot");
    cr_assert(is_solid_at(&run, 8.5F, 1.5F));
    while (actl_stage_tick(run.stage) < 60 && !play_event(&run, ACTL_EVENT_BREAK, "arch")) {
        play_step(&run);
    }
    const actl_event *event = play_event(&run, ACTL_EVENT_BREAK, "arch");
    cr_assert(event && event->other == object_named(&run, "arch") + 1 &&
              event->actor == run.player);
    play_to(&run, 90);
    cr_assert(run.counts[ACTL_EVENT_BREAK] == 1 && !is_solid_at(&run, 8.5F, 1.5F));
    play_end(&run);
}

Test(breakable, a_property_marks_a_solid_and_false_leaves_it_a_plain_one) {
    play run = start_yard(FIELD,
                          OBJECT("wall", "weak", 64, 64, PROPERTY("breakable", "true"))
                              OBJECT("wall", "strong", 112, 64, PROPERTY("breakable", "false")),
                          NULL, "0 +shoot\n1 -shoot\n40 +shoot\n41 -shoot");
    play_to(&run, 100);
    cr_assert(!is_solid_at(&run, 4.5F, 1.5F) && is_solid_at(&run, 7.5F, 1.5F));
    play_end(&run);
}

Test(breakable, a_blast_breaks_every_tile_however_many) {
    const char *wall =
        "~~~~~~~~~~~~~~~~~~~~~~~~\n~~~~~~~~~~~~~~~~~~~~~~~~\n~~~~~~~~~~~~~~~~~~~~~~~~\n~~~~~~~~~~~~"
        "~~~~~~~~~~~~\n~~~~~~~~~~P~~~~~~~~~~~~~\n########################";
    const char *text = "moveset bomb extends hero { adhoc blast { priority 99  on special  phase "
                       "all { ticks 2  hitbox { size 90 90 } } } }";
    actl_moveset *moveset = actl_moveset_parse(text, strlen(text), NULL, NULL);
    play run = play_start(load_text(yard_text(wall, "")), (actl_stage_desc){.moveset = moveset},
                          "0 +special");
    play_to(&run, 5);
    cr_assert_eq(run.counts[ACTL_EVENT_BREAK], 5 * 24 - 1);
    play_end(&run);
    actl_moveset_destroy(moveset);
}

Test(damage, a_hazard_hits_again_only_when_invulnerability_ends) {
    const char *pool = "<object type='hazard' name='acid' x='-160' y='0' width='480' "
                       "height='80'><properties>" PROPERTY("damage", "1") "</properties></object>";
    for (size_t i = 0; backend_at(i); i++) {
        play run = start_yard("#     #\n#     #\n#     #\n#     #\n#  P  #\n#######", pool,
                              backend_at(i), "");
        const float full = health(&run);
        play_to(&run, 55);
        cr_assert(run.counts[ACTL_EVENT_HIT] == 1 && health(&run) == full - 1);
        play_to(&run, 110);
        cr_assert(run.counts[ACTL_EVENT_HIT] == 2 && run.counts[ACTL_EVENT_DEATH] == 0);
        play_end(&run);
    }
}

Test(damage, a_mark_that_gives_no_amount_still_kills_and_zero_only_knocks) {
    const char *hazards[] = {OBJECT("hazard", "", 16, 64, PROPERTY("damage", "true")),
                             OBJECT("hazard", "", 16, 64, PROPERTY("damage", "0"))};
    for (int mild = 0; mild < 2; mild++) {
        play run = start_yard(FIELD, hazards[mild], NULL, "");
        play_to(&run, 10);
        cr_assert(run.counts[ACTL_EVENT_DEATH] == !mild && run.counts[ACTL_EVENT_HIT] == mild);
        play_end(&run);
    }
}
