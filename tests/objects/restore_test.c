// A world that changes, through snapshots, saves and patches.
#include "counting_allocator.h"
#include "random.h"
#include "soak.h"
#include "yard.h"

enum { BUFFER_SIZE = 1 << 18 };

#define QUARRY                                                                                     \
    "#    ~~  H     #\n#  ~     H  ~~ #\n# P  ~ B H o ~ #\n#####/  "                               \
    "########\n################\n################"

#define THINGS                                                                                     \
    OBJECT("solid", "lift", 96, 16,                                                                \
           PROPERTY("dx", "3") PROPERTY("ticks", "25") PROPERTY("pause", "7"))                     \
    OBJECT("hazard", "saw", 176, 16,                                                               \
           PROPERTY("dy", "-1") PROPERTY("ticks", "20") PROPERTY("damage", "1"))                   \
    OBJECT("breakable", "pot", 208, 32, "")

/// Makes one change, which may well be refused.
static void change_at_random(const play *run, uint64_t seed) {
    const actl_vec2 point = {random_between(&seed, 1, 15), random_between(&seed, 1, 5)};
    const size_t object = (size_t)random_below(&seed, 16);
    const actl_vec2 tile = {random_between(&seed, 0, 16), random_between(&seed, 0, 5)};
    actl_object_desc desc = {.name = "new", .position = point};
    const int kind = random_below(&seed, 12);
    if (kind < 3) {
        desc.role = kind == 0 ? (actl_role)random_below(&seed, ACTL_ROLE_CRATE) : ACTL_ROLE_NONE;
        desc.like = kind == 1 ? actl_level_object_at(run->level, object % 6) : NULL;
        desc.like_tile = kind == 2 ? &tile : NULL;
        actl_stage_add_object(run->stage, &desc, NULL, NULL);
    } else if (kind == 3) {
        actl_stage_remove_object(run->stage, object);
    } else if (kind == 4) {
        actl_stage_enable_object(run->stage, object, random_chance(&seed, 70));
    } else if (kind == 5) {
        actl_stage_move_object(run->stage, object, point, 20 * random_below(&seed, 3));
    } else if (kind < 8) {
        (kind == 6 ? actl_stage_start_object : actl_stage_stop_object)(run->stage, object);
    } else {
        actl_stage_enable_tile(run->stage, NULL, point, kind == 8);
    }
}

static void play_at_random(const play *run, uint64_t seed, int ticks) {
    static const uint16_t buttons[] = {ACTL_BUTTON_LEFT,  ACTL_BUTTON_RIGHT | ACTL_BUTTON_JUMP,
                                       ACTL_BUTTON_RIGHT, ACTL_BUTTON_ATTACK,
                                       ACTL_BUTTON_SHOOT, ACTL_BUTTON_UP};
    for (int tick = 0; tick < ticks; tick++) {
        if (tick % 4 == 0) {
            change_at_random(run, random_next(&seed));
            actl_stage_set_intent(run->stage, run->player,
                                  &(actl_intent){.held = buttons[random_below(&seed, 6)]});
        }
        actl_stage_step(run->stage);
    }
}

Test(restore, a_stage_with_any_past_goes_on_alike_from_a_snapshot_or_a_save_and_allocates_nothing) {
    void *bytes = malloc(BUFFER_SIZE);
    for (size_t i = 0; backend_at(i); i++) {
        allocation_count count = {0};
        const actl_stage_desc desc = {.physics = backend_at(i),
                                      .spare_objects = 4,
                                      .spare_tiles = 12,
                                      .allocator = counting_allocator(&count)};
        play first = play_start(load_text(yard_text(QUARRY, THINGS)), desc, "");
        play second = play_start(load_text(yard_text(QUARRY, THINGS)), desc, "");
        for (uint64_t round = 0; round < soak_count(60); round++) {
            play_at_random(&second, ~round, 12);
            actl_error error = {0};
            if (round % 2 == 0) {
                const size_t size = actl_stage_save(first.stage, bytes, BUFFER_SIZE);
                cr_assert_eq(actl_stage_load(second.stage, bytes, size, &error), ACTL_OK, "%s",
                             error.message);
            } else {
                assert_ok(actl_stage_restore(second.stage, bytes,
                                             actl_stage_snapshot(first.stage, bytes, BUFFER_SIZE)));
            }
            cr_assert_eq(actl_stage_hash(first.stage), actl_stage_hash(second.stage), "round %d",
                         (int)round);
            const long calls = count.calls;
            play_at_random(&first, round, 16);
            play_at_random(&second, round, 16);
            cr_assert_eq(actl_stage_hash(first.stage), actl_stage_hash(second.stage), "round %d",
                         (int)round);
            cr_assert_eq(count.calls, calls);
        }
        play_end(&first);
        play_end(&second);
    }
    free(bytes);
}

#define DOOR(x) "<object id='7' type='solid' name='door' x='" #x "' y='16' width='16' height='16'/>"

Test(restore, changes_outlast_a_patch_that_moves_every_index) {
    play old = start_yard("\n\nP    ~~\n############\n############", DOOR(144), NULL, "");
    assert_ok(actl_stage_enable_tile(old.stage, NULL, (actl_vec2){5.5F, 2.5F}, false));
    assert_ok(actl_stage_enable_tile(old.stage, NULL, (actl_vec2){3.5F, 1.5F}, false));
    assert_ok(
        actl_stage_move_object(old.stage, object_named(&old, "door"), (actl_vec2){11.5F, 3}, 0));
    const size_t block =
        add(&old, (actl_object_desc){.name = "block",
                                     .like = actl_level_object_find(old.level, "door"),
                                     .position = {1.5F, 4}});
    assert_ok(actl_stage_move_object(old.stage, block, (actl_vec2){2.5F, 4}, 0));
    add(&old, (actl_object_desc){.name = "zone", .role = ACTL_ROLE_TRIGGER, .position = {0.5F, 2}});
    play_to(&old, 5);
    void *bytes = malloc(BUFFER_SIZE);
    const size_t size = actl_stage_save(old.stage, bytes, BUFFER_SIZE);

    play patched = start_yard("       ~  #\n\nP    ~~\n############\n############",
                              OBJECT("pickup", "new", 128, 0, "") DOOR(128), NULL, "");
    actl_error error;
    cr_assert_eq(actl_stage_load(patched.stage, bytes, size, &error), ACTL_OK, "%s", error.message);
    cr_assert(!is_solid_at(&patched, 5.5F, 2.5F) && is_solid_at(&patched, 6.5F, 2.5F));
    cr_assert(!is_solid_at(&patched, 3.5F, 1.5F) && is_solid_at(&patched, 3.5F, 0.5F));
    cr_assert(is_solid_at(&patched, 11.5F, 3.5F) && is_solid_at(&patched, 2.5F, 4.5F));
    play_to(&patched, 10);
    cr_assert_eq(patched.counts[ACTL_EVENT_TRIGGER_ENTER] + patched.counts[ACTL_EVENT_TRIGGER_EXIT],
                 0);
    free(bytes);
    play_end(&old);
    play_end(&patched);
}

Test(restore, a_save_that_does_not_fit_the_pools_is_refused_and_leaves_the_game_alone) {
    play big = start_yard(FIELD, "", NULL, "");
    play small =
        play_start(load_text(yard_text(FIELD, "")), (actl_stage_desc){.spare_objects = 1}, "");
    for (int i = 0; i < 2; i++) {
        add(&big, (actl_object_desc){.role = ACTL_ROLE_WATER, .position = {9, 1}});
    }
    const size_t kept =
        add(&small, (actl_object_desc){.role = ACTL_ROLE_SOLID, .position = {5.5F, 1}});
    const uint64_t hash = actl_stage_hash(small.stage);
    void *bytes = malloc(BUFFER_SIZE);
    actl_error error;
    cr_assert_eq(
        actl_stage_load(small.stage, bytes, actl_stage_save(big.stage, bytes, BUFFER_SIZE), &error),
        ACTL_ERROR_CAPACITY);
    cr_assert_not_null(strstr(error.message, "spare_objects"));
    cr_assert(actl_stage_hash(small.stage) == hash && is_solid_at(&small, 5.5F, 1.5F));
    cr_assert_eq(actl_stage_object_at(small.stage, kept)->role, ACTL_ROLE_SOLID);
    free(bytes);
    play_end(&big);
    play_end(&small);
}
