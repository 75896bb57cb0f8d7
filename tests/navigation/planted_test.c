// Seeded levels with one planted fault, each beside a twin that differs only in not having it.
// ACTL_SOAK=50 makes 100 pairs of each kind.
#include "courses.h"
#include "soak.h"

#include <actionctl/audit.h>

enum { WIDTH = 48, HEIGHT = 34, GROUND = 16, SITE_WIDTH = 10 };

typedef enum fault { TRAP, HIGH_PICKUP, SEQUENCE_BREAK } fault;

typedef struct course {
    char cells[HEIGHT][WIDTH]; ///< From the bottom row up.
    uint64_t random;
    int floor; ///< The lowest empty row of the column that is being made.
    int site;  ///< The first column of the level stretch that has the fault.
    bool hero;
} course;

/// Walls would take the hero anywhere.
#define WALL_MOVES "wall_jump wall_climb climb_jump"

static int draw(course *map, int low, int high) {
    map->random = map->random * 6364136223846793005U + 1442695040888963407U;
    return low + (int)((map->random >> 33U) % (uint64_t)(high - low + 1));
}

static void fill(course *map, int x, int y, int width, int height, char cell) {
    for (int row = y; row < y + height; row++) {
        memset(&map->cells[row][x], cell, (size_t)width);
    }
}

/// Steps, spikes, pits that kill and pickups, which any stock moveset can take in both directions.
static void add_ground(course *map, int from, int to) {
    for (int x = from; x < to;) {
        const int width = x + 8 > to ? to - x : draw(map, 4, 5);
        const int step = map->floor + draw(map, -1, 1);
        map->floor = step >= GROUND - 1 && step <= GROUND + 1 ? step : map->floor;
        fill(map, x, 0, width, map->floor, '#');
        const int feature = x == 1 || x + width == WIDTH - 1 ? 3 : draw(map, 0, 3);
        if (feature == 0) {
            map->cells[map->floor][x + 2] = '^';
        } else if (feature == 1) {
            fill(map, x + 1, 0, 2, map->floor, ' ');
        } else if (feature == 2) {
            map->cells[map->floor + draw(map, 0, 2)][x + 1] = 'o';
        }
        x += width;
    }
}

static void add_pit(course *map, bool faulty) {
    const int depth = map->hero ? draw(map, 13, 14) : draw(map, 7, 10);
    const int bottom = map->floor - depth;
    const int x = map->site + draw(map, 3, 5);
    const int cure = draw(map, map->hero ? 0 : 1, 2);
    fill(map, x, bottom, 2, depth, ' ');
    fill(map, x - draw(map, 0, 2), bottom, 4, 2, ' ');
    if (!faulty && cure == 0) {
        fill(map, x, bottom, 1, depth, 'H');
    } else if (!faulty && cure == 1) {
        map->cells[bottom][x + 1] = '^';
    }
    for (int y = bottom + 1; !faulty && cure == 2 && y < map->floor - 1; y += 2) {
        fill(map, x, y, 2, 1, '-');
    }
}

static void add_high_pickup(course *map, bool faulty) {
    const int top = map->floor + (map->hero ? draw(map, 14, 15) : draw(map, 8, 11));
    const int x = map->site + draw(map, 3, 6);
    const bool ladder = map->hero && draw(map, 0, 1);
    map->cells[top][x] = 'o';
    if (!faulty && ladder) {
        fill(map, x - 1, map->floor, 1, top - map->floor - 1, 'H');
    }
    for (int y = map->floor + 1; !faulty && !ladder && y < top - 1; y += 2) {
        fill(map, x + (y % 4 < 2 ? -2 : 0), y, 2, 1, '-');
    }
}

/// A wall that is meant to need the double jump. The fault is a ledge that does instead.
static void add_wall(course *map, bool faulty) {
    const int x = map->site + 8;
    const int ledge = x - draw(map, 2, 4);
    fill(map, x, map->floor, 1, 5, '#');
    if (faulty) {
        fill(map, ledge, map->floor + draw(map, 1, 2), 1, 1, '-');
    }
}

static actl_level *make_level(course *map, fault kind, bool faulty) {
    memset(map->cells, ' ', sizeof map->cells);
    map->floor = GROUND;
    map->site = draw(map, 10, WIDTH - SITE_WIDTH - 10);
    add_ground(map, 1, map->site);
    fill(map, map->site, 0, SITE_WIDTH, map->floor, '#');
    const course before = *map;
    add_ground(map, map->site + SITE_WIDTH, WIDTH - 1);
    map->cells[map->floor][WIDTH - 2] = 'G';
    map->cells[GROUND + 1][2] = 'P';
    map->floor = before.floor;
    void (*const plant[])(course *, bool) = {add_pit, add_high_pickup, add_wall};
    plant[kind](map, faulty);
    fill(map, 0, 0, 1, HEIGHT, '#');
    fill(map, WIDTH - 1, 0, 1, HEIGHT, '#');
    fill(map, 0, HEIGHT - 1, WIDTH, 1, '#');
    char rows[HEIGHT * (WIDTH + 1) + 1] = "";
    for (int y = 0; y < HEIGHT; y++) {
        sprintf(rows + y * (WIDTH + 1), "%.*s\n", WIDTH, map->cells[HEIGHT - 1 - y]);
    }
    return ascii_level(rows);
}

static bool is_at_site(const course *map, const actl_finding *finding) {
    return finding->bounds.min.x >= (float)map->site &&
           finding->bounds.min.x <= (float)(map->site + SITE_WIDTH);
}

/// Whether the audit shows the fault. Any other fault that it shows fails the test.
static bool is_caught(fault kind, uint32_t seed, bool faulty) {
    course map = {.random = 1000U * seed + kind, .hero = kind == SEQUENCE_BREAK || seed % 4 == 3};
    play run = start_with(make_level(&map, kind, faulty), map.hero ? "hero" : "basic", "");
    actl_audit_desc desc = {.actor = run.player, .without = map.hero ? WALL_MOVES : NULL};
    if (kind == SEQUENCE_BREAK) {
        desc.without = WALL_MOVES " double_jump dash ledge_hang";
    }
    // Only the measurement over 100 levels, at ACTL_SOAK=50, always has the audit's whole budget.
    // A way is found long before the search for one gives up, so the others cut that search short.
    const bool has_no_way = kind == (faulty ? HIGH_PICKUP : SEQUENCE_BREAK);
    if (soak_count(2) < 100 && has_no_way) {
        desc.max_trial_ticks = map.hero && kind == HIGH_PICKUP ? 3000000 : 200000;
    }
    actl_audit *audit = actl_audit_create(run.stage, &desc, NULL);
    cr_assert_not_null(audit);
    cr_expect(audit->complete || desc.max_trial_ticks, "seed %u used up the budget", seed);
    bool caught = false;
    for (size_t i = 0; i < audit->finding_count; i++) {
        const actl_finding *finding = &audit->findings[i];
        const bool is_trap = finding->kind == ACTL_FINDING_TRAP;
        if (kind == SEQUENCE_BREAK) {
            caught |= finding->role == ACTL_ROLE_GOAL && finding->way >= 0;
        } else if (is_trap || finding->way < 0) {
            cr_expect(is_trap == (kind == TRAP) && is_at_site(&map, finding),
                      "a false alarm for seed %u at x = %g", seed, finding->bounds.min.x);
            caught = true;
        }
    }
    actl_audit_destroy(audit);
    play_end(&run);
    return caught;
}

static void expect_caught(fault kind) {
    const uint32_t count = soak_count(2);
    uint32_t caught = 0;
    uint32_t false_alarms = 0;
    for (uint32_t seed = 0; seed < count; seed++) {
        caught += is_caught(kind, seed, true);
        false_alarms += is_caught(kind, seed, false);
    }
    cr_log_info("%u of %u caught, and %u false alarms", caught, count, false_alarms);
    cr_assert(caught * 100 >= count * 95 && false_alarms == 0,
              "%u of %u caught, and %u false alarms", caught, count, false_alarms);
}

Test(planted, a_trap) {
    expect_caught(TRAP);
}

Test(planted, a_pickup_that_is_out_of_reach) {
    expect_caught(HIGH_PICKUP);
}

Test(planted, a_sequence_break) {
    expect_caught(SEQUENCE_BREAK);
}
