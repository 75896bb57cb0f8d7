// The mover's rules, as a map's author meets them: through the level loader, the stage and a trace.
#include "trace.h"

#define BOX(kind, l, b, r, t) .type = (kind), .left = (l), .bottom = (b), .right = (r), .top = (t)
#define SOLID(l, b, r, t) BOX("solid", l, b, r, t)
#define ONEWAY(l, r, y) BOX("oneway", l, (y)-0.125, r, y)
#define RAMP(l, b, r, t) SOLID(l, b, r, t), .ramp = true
#define FLOOR SOLID(-30, -1, 30, 0)

Test(sim, flags_are_steady_when_pushing_a_wall_slowly) {
    const setup scene = {{{FLOOR}, {SOLID(0.3, 0, 2, 3)}},
                         .input = "0 +>\n120 ->\n120 +<\n",
                         .param = "run_speed=0.1",
                         .ticks = 180,
                         .dynamic_too = true};
    EACH_RUN(t, scene) {
        DURING(t, 0, 120, l.on_ground && l.on_wall == 1 && near(l.x, 0))
        DURING(t, 120, 180, l.on_ground && !l.lands)
        AT(t, 179, !l.on_wall && near(l.x, -0.1))
    }
}

Test(sim, a_crest_is_crossed_both_ways_on_the_ground) {
    const setup scene = {{{FLOOR}, {RAMP(1, 0, 4, 3)}, {SOLID(4, 0, 30, 3)}},
                         .input = "0 +>\n40 ->\n40 +<\n",
                         .param = "run_speed=15",
                         .ticks = 90,
                         .dynamic_too = true};
    EACH_RUN(t, scene) {
        DURING(t, 0, 90, l.on_ground && !l.lands && !l.on_wall)
        AT(t, 39, near(l.y, 3) && l.x > 9.7)
        AT(t, 89, near(l.y, 0))
    }
}

Test(sim, landing_on_a_slope_does_not_creep) {
    const setup scene = {{{RAMP(0, 0, 6, 3.4641)}}, 2, 4, .ticks = 600, .dynamic_too = true};
    EACH_RUN(t, scene) {
        DURING(t, 40, 600, l.on_ground && fabs(l.x - 2) < 0.001 && l.lands == 1 && l.vy == 0)
    }
}

Test(sim, a_steep_face_is_not_climbed) {
    const setup scene = {{{FLOOR}, {RAMP(2, 0, 8, 10.3923)}},
                         .input = "0 +>\n60 +jump\n115 -jump\n120 +jump\n",
                         .ticks = 180,
                         .dynamic_too = true};
    EACH_RUN(t, scene) {
        DURING(t, 0, 60, l.on_ground && near(l.y, 0))
        DURING(t, 60, 180, l.y < 2.52)
        AT(t, 179, l.lands == 2 && near(l.y, 0))
    }
}

Test(sim, a_wedge_holds_still_and_lets_go) {
    const setup scene = {{{FLOOR}, {RAMP(1, 0, 7, 3.4641)}, {SOLID(-5, 2, 10, 3)}},
                         .input = "0 +>\n180 ->\n180 +<\n",
                         .ticks = 181,
                         .dynamic_too = true};
    EACH_RUN(t, scene) {
        DURING(t, 120, 180, l.on_ground && fabs(l.x - t.lines[119].x) < 0.001 && !l.crushes)
        AT(t, 180, near(l.x, t.lines[119].x - 0.1))
    }
}

Test(sim, a_jump_uphill_lands_before_its_apex) {
    const setup scene = {{{RAMP(-5, -5, 25, 25)}},
                         0,
                         0.3,
                         .input = "0 +>\n0 +jump\n",
                         .param = "run_speed=8",
                         .ticks = 30,
                         .dynamic_too = true};
    EACH_RUN(t, scene) {
        DURING(t, 0, 14, !l.on_ground)
        DURING(t, 18, 30, l.on_ground && l.lands == 1)
    }
}

Test(sim, an_exact_fit_passes_and_a_lower_tunnel_blocks) {
    const setup scene = {
        {{FLOOR}, {SOLID(1, 1, 3, 2)}, {SOLID(5, 0.95, 7, 2)}}, .input = "0 +>\n", .ticks = 80};
    EACH_RUN(t, scene) {
        DURING(t, 0, 80, near(l.x, fmin(0.1 * (tick + 1), 4.7)) && !l.crushes && !l.stucks)
    }
}

Test(sim, no_speed_skips_a_thin_trigger_or_a_thin_wall) {
    const setup scene = {{{FLOOR}, {BOX("trigger", 3, 0, 3.1, 2)}, {SOLID(9, 0, 9.05, 3)}},
                         .input = "0 +>\n",
                         .param = "run_speed=200",
                         .ticks = 10};
    EACH_RUN(t, scene) {
        AT(t, 9, near(l.x, 8.7) && l.enters == 1 && l.exits == 1)
    }
}

Test(sim, a_sunken_spawn_comes_out_and_a_buried_one_does_with_a_warning) {
    setup scene = {{{SOLID(-9, -9, 0, 0)}, {SOLID(0, -9, 9, 0)}}, 0.1, -0.75, .ticks = 10};
    EACH_RUN(t, scene) {
        DURING(t, 0, 10, near(l.x, 0.1) && near(l.y, 0) && l.vy == 0 && !l.stucks);
    }
    scene.y = -3;
    scene.warning = "starts deep in a solid";
    EACH_RUN(t, scene) {
        DURING(t, 0, 10, near(l.y, 0) && !l.stucks && !l.crushes);
    }
}

Test(sim, oneways_are_passed_upward_and_dropped_through_one_at_a_time) {
    const setup scene = {{{FLOOR},
                          {SOLID(0.3, 0, 2, 6)},
                          {ONEWAY(-2, 0, 2)},
                          {ONEWAY(0, 0.3, 2)},
                          {ONEWAY(-2, 0.3, 1.7)},
                          {ONEWAY(-2, 0.3, 2.6)}},
                         .input = "0 +>\n0 +jump\n50 -jump\n60 +down\n60 +jump\n",
                         .ticks = 90};
    EACH_RUN(t, scene) {
        DURING(t, 0, 30, near(l.y, (tick + 1) * (12 - 0.25 * tick) / 60))
        AT(t, 59, l.on_ground && near(l.y, 2))
        DURING(t, 60, 90, l.y < 2 && l.y > 1.69)
        AT(t, 89, l.on_ground && near(l.y, 1.7))
    }
}

Test(sim, a_rider_is_carried_exactly) {
    const setup scene = {{{SOLID(-1, -0.5, 1, 0), .dx = 2, .dy = -4, .ticks = 30}}, .ticks = 600};
    EACH_RUN(t, scene) {
        DURING(t, 0, 600,
               l.on_ground && !l.lands && near(l.y, -2 * l.x) &&
                   near(l.x, 2 - fabs((tick + 1) % 60 - 30.0) / 15))
    }
}

Test(sim, a_wall_scrapes_a_rider_off) {
    const setup scene = {{{SOLID(-2, -0.5, 2, 0), .dx = 12, .ticks = 240}, {SOLID(3, 0.1, 4, 3)}},
                         .ticks = 140};
    EACH_RUN(t, scene) {
        DURING(t, 0, 140, l.x <= 2.72 && !l.crushes)
        AT(t, 139, l.y < -3)
    }
}

Test(sim, a_descending_slab_throws_a_jumper_down_and_then_crushes_once) {
    const setup scene = {{{FLOOR}, {SOLID(-2, 2.5, 2, 3), .dy = -2.5, .ticks = 50}},
                         .input = "0 +jump\n",
                         .ticks = 60};
    EACH_RUN(t, scene) {
        DURING(t, 8, 15, l.vy <= -3)
        AT(t, 28, l.on_ground && !l.crushes)
        AT(t, 59, l.crushes == 1 && l.deaths == 1 && !l.stucks)
    }
}
