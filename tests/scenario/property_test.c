// What holds of every scenario, tried on random ones.
#include "mock_game.h"

#include <stdlib.h>

#include "random.h"
#include "random_tree.h"
#include "soak.h"

enum { TICKS = 60, LONGEST_SCENE = 2000 };

static int tree_count(int usual) {
    return (int)soak_count((uint32_t)usual);
}

static const random_tree *tree_of(int seed, bool unruly) {
    static random_tree tree;
    tree.seed = (uint64_t)seed;
    tree.unruly = unruly;
    random_tree_write(&tree);
    return &tree;
}

/// What a player or a game might do between two ticks. It depends on the seed and the tick alone.
static void meddle(mock_game *play, int seed) {
    uint64_t dice = (uint64_t)seed << 32U | play->world.tick;
    const uint32_t side = actl_runner_find(play->runner, "side");
    const uint32_t scene = side && random_chance(&dice, 50) ? side : play->main;
    switch (random_below(&dice, 40)) {
    case 0:
        actl_runner_skip(play->runner, random_chance(&dice, 50) ? scene : 0);
        break;
    case 1:
        actl_runner_pause(play->runner, scene, true);
        break;
    case 2:
        actl_runner_stop(play->runner, scene);
        break;
    case 3:
        actl_runner_replace(play->script, play->runner, scene, &ACTL_TEXT("main"), NULL);
        break;
    case 4:
    case 5:
        actl_runner_start(play->script, play->runner, &ACTL_TEXT("main"), NULL);
        break;
    default:
        actl_runner_pause(play->runner, random_chance(&dice, 30) ? scene : 0, false);
        actl_runner_confirm(play->runner, random_chance(&dice, 30) ? 0 : UINT32_MAX);
        actl_runner_choose(play->runner, 0, random_below(&dice, 6));
    }
}

Test(property, saving_and_loading_on_any_tick_changes_nothing) {
    for (int seed = 0; seed < tree_count(120); seed++) {
        const random_tree *tree = tree_of(seed, true);
        mock_game *unbroken = mock_play(tree->text);
        mock_game *broken = mock_play(tree->text);
        bool same = true;
        while (same && unbroken->world.tick < TICKS) {
            meddle(unbroken, seed);
            meddle(broken, seed);
            size_t size;
            uint8_t *save = mock_save(broken, &size);
            memset(broken->runner, 0xff, actl_runner_used(broken->runner));
            actl_runner_init(broken->script, broken->runner, 0);
            same = !actl_runner_load(broken->script, broken->runner, save, size, NULL) &&
                   actl_runner_hash(broken->runner) == actl_runner_hash(unbroken->runner);
            free(save);
            mock_step(unbroken);
            mock_step(broken);
            same = same && !strcmp(broken->log, unbroken->log) &&
                   actl_runner_hash(broken->runner) == actl_runner_hash(unbroken->runner);
        }
        cr_assert(same, "seed %d, tick %u: %s", seed, unbroken->world.tick - 1, tree->text);
        mock_close(unbroken);
        mock_close(broken);
    }
}

static void stop_everything(mock_game *play) {
    for (uint32_t scene; (scene = actl_runner_scene_at(play->runner, 0));) {
        actl_runner_stop(play->runner, scene);
    }
    mock_step(play);
}

Test(property, every_step_that_starts_is_cleaned_up_once) {
    int starts = 0;
    for (int seed = 0; seed < tree_count(1000); seed++) {
        const random_tree *tree = tree_of(seed, true);
        mock_game *play = mock_play(tree->text);
        while (play->world.tick < (uint32_t)seed % TICKS) {
            meddle(play, seed);
            mock_step(play);
        }
        stop_everything(play);
        int unbalanced = 0;
        for (int i = 0; i < MOCK_PROBES; i++) {
            unbalanced += play->world.running[i] != 0;
        }
        const actl_scene_view view = mock_view(play);
        cr_assert(!unbalanced && !play->world.faults && !view.input_locked && !view.line &&
                      !view.menu && view.camera_weight == 0,
                  "seed %d: %s", seed, tree->text);
        starts += play->world.starts;
        mock_close(play);
    }
    cr_expect_gt(starts, tree_count(1000));
}

static bool same_values(const mock_game *one, const mock_game *other, const char *owner) {
    const char *name;
    size_t count = 0;
    for (; (name = actl_runner_list(one->runner, owner, count)); count++) {
        if (actl_runner_get(one->runner, owner, name) !=
            actl_runner_get(other->runner, owner, name)) {
            return false;
        }
    }
    return !actl_runner_list(other->runner, owner, count);
}

static bool same_outcome(const mock_game *one, const mock_game *other) {
    bool same = !strcmp(one->log, other->log) && one->world.starts == other->world.starts &&
                same_values(one, other, NULL) && same_values(one, other, "ann") &&
                same_values(one, other, "bob");
    for (int i = 0; i < MOCK_WALKERS; i++) {
        same = same && one->world.walkers[i].x == other->world.walkers[i].x &&
               one->world.walkers[i].glow == other->world.walkers[i].glow;
    }
    return same;
}

/// A scene that would wait for ever is skipped as far as it would get.
Test(property, skipping_on_any_tick_ends_as_watching_does) {
    int endings = 0;
    for (int seed = 0; seed < tree_count(150); seed++) {
        const random_tree *tree = tree_of(seed, false);
        mock_game *watched = mock_play(tree->text);
        watched->without_ticks = true;
        while (actl_runner_name(watched->runner, watched->main) &&
               watched->world.tick < LONGEST_SCENE) {
            mock_step(watched);
        }
        endings += watched->world.tick < LONGEST_SCENE;

        mock_game *skipped = mock_play(tree->text);
        const mock_world beginning = skipped->world;
        skipped->without_ticks = true;
        for (uint32_t tick = 0; tick < watched->world.tick && tick < TICKS; tick++) {
            mock_run_to(skipped, tick);
            actl_runner_skip(skipped->runner, 0);
            mock_step(skipped);
            if (!same_outcome(watched, skipped)) {
                cr_assert_fail("seed %d, tick %u: %s\nwatched: %s\nskipped: %s", seed, tick,
                               tree->text, watched->log, skipped->log);
            }
            actl_runner_init(skipped->script, skipped->runner, 1);
            mock_start(skipped, "main");
            skipped->world = beginning;
            skipped->log[skipped->logged = 0] = '\0';
        }
        mock_close(watched);
        mock_close(skipped);
    }
    cr_expect_gt(endings, tree_count(150) / 2);
}
