// Command queues.
#include "mock_game.h"

static const char packets[] = "scenario a = sequence(probe(\"a1\", 2), probe(\"a2\", 2))\n"
                              "scenario b = probe(\"b\", 2)\n"
                              "scenario wanted = packet(!flag(\"done\"), probe(\"w\", 20))";

static uint32_t push(mock_game *play, const char *packet, bool preempt) {
    return actl_queue_push(play->script, play->runner, "q", &ACTL_TEXT(packet), preempt, NULL);
}

Test(queue, packets_run_in_order_and_more_can_be_added_in_play) {
    mock_game *play = mock_open(packets, 0);
    push(play, "a", false);
    mock_step(play);
    push(play, "b", false);
    cr_expect_eq(actl_queue_length(play->runner, "q"), 2);
    mock_run_to(play, 20);
    EXPECT_LOG(play, "0:a1( 2:a1)finished 2:a2( 4:a2)finished 4:a=finished "
                     "5:b( 7:b)finished 7:b=finished");
    cr_expect_eq(actl_queue_length(play->runner, "q"), 0);
    mock_close(play);
}

Test(queue, a_preempted_packet_resumes_where_it_was) {
    mock_game *play = mock_open(packets, 0);
    push(play, "a", false);
    mock_step(play);
    push(play, "b", true);
    mock_run_to(play, 20);
    EXPECT_LOG(play, "0:a1( 1:a1~ 1:b( 3:b)finished 3:b=finished "
                     "5:a1)finished 5:a2( 7:a2)finished 7:a=finished");
    mock_close(play);
}

Test(queue, a_paused_queue_holds_even_what_is_added_later) {
    mock_game *play = mock_open(packets, 0);
    push(play, "b", false);
    mock_step(play);
    actl_queue_pause(play->runner, "q", true);
    mock_run_to(play, 5);
    push(play, "b", true);
    mock_run_to(play, 10);
    actl_queue_pause(play->runner, "q", false);
    mock_run_to(play, 20);
    EXPECT_LOG(play, "0:b( 1:b~ 10:b( 12:b)finished 12:b=finished 14:b)finished 14:b=finished");
    mock_close(play);
}

Test(queue, a_packet_that_is_no_longer_wanted_is_dropped_and_never_resumes) {
    mock_game *play = mock_open(packets, 0);
    push(play, "wanted", false);
    push(play, "wanted", false);
    mock_step(play);
    push(play, "b", true);
    mock_step(play);
    actl_runner_set(play->runner, NULL, "done", 1);
    mock_step(play);
    actl_runner_set(play->runner, NULL, "done", 0);
    mock_run_to(play, 50);
    EXPECT_LOG(play, "0:w( 1:w~ 1:b( 2:w)interrupted 2:wanted=condition 2:wanted=condition "
                     "3:b)finished 3:b=finished");
    mock_close(play);
}

Test(queue, a_failed_packet_makes_way_for_the_next_and_queues_are_apart) {
    expect_watched("sequence(enqueue(\"q\", fail()), enqueue(\"q\", emit(\"next\")),"
                   " enqueue(\"r\", emit(\"other\")), wait_until(!queued(\"q\")))",
                   "1:q=failed 1:other 1:r=finished 2:next 2:q=finished 3:main=finished");
}

static void clear_and_add(const actl_call *call) {
    actl_queue_clear(call->runner, "q");
    cr_expect(actl_queue_push(call->script, call->runner, "q", &ACTL_TEXT("d"), false, NULL));
}

Test(queue, a_command_that_clears_its_queue_and_adds_a_packet_is_followed_by_that_alone) {
    static const char text[] =
        "scenario abc = loop(emit(\"a\"), hook(), emit(\"b\"), emit(\"c\"))\n"
        "scenario b = emit(\"b\")\nscenario d = emit(\"d\")";
    for (int full = 0; full < 2; full++) {
        mock_game *play = mock_open(text, 1024);
        play->hook = clear_and_add;
        play->without_ticks = true;
        push(play, "abc", false);
        while (push(play, "b", false) && full) {
        }
        mock_run_to(play, 10);
        const char *rest = play->log + strlen("a abc=cancelled");
        cr_expect(!strncmp(play->log, "a abc=cancelled b=cancelled", 27), "%s", play->log);
        while (!strncmp(rest, " b=cancelled", 12)) {
            rest += 12;
        }
        cr_expect_str_eq(rest, " d d=finished");
        mock_close(play);
    }
}

/// Death is first in the race. A phase's packets carry its number, so each change drops them.
static const char boss[] =
    "sequence(set(\"hp\", 100), set(\"phase\", 1), enqueue(\"boss\", attack(1, \"one\")),"
    " race(wait_until(flag(\"hp\") <= 0),"
    "  sequence(enter(2, 60, \"two\"), enter(3, 30, \"three\"), wait_until(false))),"
    " clear_queue(\"boss\"), emit(\"death\"))\n"
    "scenario attack(phase, name) = packet(flag(\"phase\") == phase, loop(probe(name, 1000)))\n"
    "scenario enter(phase, health, name) = sequence(wait_until(flag(\"hp\") <= health),"
    " set(\"phase\", phase), emit(name), enqueue(\"boss\", attack(phase, name)))";

Test(queue, a_burst_through_two_phases_announces_both_and_leaves_the_last) {
    mock_game *play = mock_play(boss);
    mock_run_to(play, 10);
    actl_runner_set(play->runner, NULL, "hp", 20);
    mock_run_to(play, 50);
    EXPECT_LOG(play, "1:one( 10:two 10:three 10:one)interrupted 10:attack=condition "
                     "11:attack=condition 11:three(");
    cr_expect_eq(actl_queue_length(play->runner, "boss"), 1);
    mock_close(play);
}

Test(queue, a_killing_blow_goes_straight_to_death) {
    mock_game *play = mock_play(boss);
    mock_run_to(play, 10);
    actl_runner_set(play->runner, NULL, "hp", -50);
    mock_run_to(play, 50);
    EXPECT_LOG(play, "1:one( 10:death 10:main=finished 10:one)interrupted 10:attack=cancelled");
    mock_close(play);
}
