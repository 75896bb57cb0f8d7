// Random movesets and histories, judged by named properties and by the reference arbiter.
// ACTL_SEED=N runs one seed.
#include "subject.h"

#include "soak.h"
#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SEEDS = 1200, COPY_EVERY = 7 };

typedef struct trial {
    reference arbiter;
    subject tested, copy;
    bool open[MAX_ACTIONS];
    bool entered[MAX_ACTIONS];
    int answers, block_requests;
    journal rejections, emits;
    unsigned reasons_seen;
} trial;

static int id_of(const char *action) {
    return action[1] - '0';
}

static const char *read_events(trial *run) {
    const subject *tested = &run->tested;
    bool restarted[MAX_ACTIONS] = {0};
    memset(run->entered, 0, sizeof run->entered);
    run->rejections.length = run->emits.length = 0;
    run->rejections.text[0] = run->emits.text[0] = '\0';
    for (uint32_t i = 0; i < tested->events.count; i++) {
        const actl_event *event = &tested->items[i];
        run->reasons_seen |= 1U << event->reason;
        if (event->type == ACTL_EVENT_REJECT) {
            run->answers++;
            journal_add(&run->rejections, "reject %s %s %s\n", event->name,
                        actl_reason_name(event->reason), event->detail ? event->detail : "");
        } else if (event->type == ACTL_EVENT_EMIT && strcmp(event->name, "second_frame") != 0) {
            journal_add(&run->emits, "%s %d\n", event->name, (int)event->value);
            run->block_requests += strcmp(event->name, "asks") == 0 && event->value != 0;
        } else if (event->type == ACTL_EVENT_ENTER || event->type == ACTL_EVENT_EXIT) {
            const int id = id_of(event->name);
            const bool enters = event->type == ACTL_EVENT_ENTER;
            if (run->open[id] == enters) {
                return "enters and exits pair up";
            }
            run->open[id] = enters;
            run->answers += enters && event->detail;
            restarted[id] |= event->reason == ACTL_REASON_RESTARTED;
            run->entered[id] = enters && (event->detail || !restarted[id]);
        }
    }
    return NULL;
}

static const char *judge_layer(const trial *run, int layer) {
    const reference *arbiter = &run->arbiter;
    const action_model *actions = arbiter->rules->actions;
    int active = -1;
    int count = 0;
    for (int id = 0; id < MAX_ACTIONS; id++) {
        if (run->open[id] && actions[id].layer == layer) {
            active = id;
            count++;
        }
    }
    if (count > 1 || (layer == 0 && !count)) {
        return "one action a layer is active";
    }
    if (count && run->entered[active] && !arbiter->when_held[active]) {
        return "it entered with its precondition true";
    }
    int rank = 0;
    if (count) {
        rank = run->entered[active] ? actions[active].priority : arbiter->defence[layer];
    }
    for (int id = 0; id < MAX_ACTIONS; id++) {
        if (actions[id].present && actions[id].layer == layer && arbiter->was_candidate[id] &&
            actions[id].priority > rank) {
            return "no eligible action outranks it";
        }
    }
    return NULL;
}

/// Copies by turns with memcpy and through a save.
static bool take_copy(trial *run, int tick) {
    const actl_moveset *moveset = run->tested.moveset;
    run->copy = run->tested;
    if (tick % 2) {
        return true;
    }
    static unsigned char saved[16384];
    const size_t size =
        actl_controller_save(moveset, controller_of(&run->tested), saved, sizeof saved);
    memset(run->copy.memory, 0xa5, actl_controller_size(moveset));
    return size <= sizeof saved &&
           actl_controller_load(moveset, controller_of(&run->copy), saved, size, NULL) == ACTL_OK;
}

static const char *judge_tick(trial *run, const tick_model *tick) {
    subject *tested = &run->tested;
    subject *copy = &run->copy;
    const actl_moveset *moveset = tested->moveset;
    actl_output out;
    actl_output copy_out;
    reference_step(&run->arbiter, tick);
    subject_prepare(tested, tick);
    subject_prepare(copy, tick);
    if (actl_step(moveset, controller_of(tested), &tested->input, &out, &tested->events) ||
        actl_step_many(moveset, controller_of(copy), 0, 1, &copy->input, &copy_out,
                       &copy->events)) {
        return "a step succeeds";
    }
    subject_see_state(tested, actl_get_state(controller_of(tested)));
    const char *broken = read_events(run);
    for (int layer = 0; !broken && !run->arbiter.was_frozen && layer < LAYERS; layer++) {
        broken = judge_layer(run, layer);
    }
    if (broken) {
        return broken;
    }
    if (tested->state_changed) {
        return "the given state is never modified";
    }
    if (memcmp(tested->memory, copy->memory, sizeof copy->memory) != 0 ||
        strcmp(tested->calls.text, copy->calls.text) != 0 ||
        out.velocity.x != copy_out.velocity.x) {
        return "a copied controller continues identically";
    }
    return NULL;
}

/// The order of one tick's rejections is not promised.
static bool same_lines(const journal *one, journal other) {
    for (const char *line = one->text; *line; line = strchr(line, '\n') + 1) {
        char wanted[256];
        snprintf(wanted, sizeof wanted, "%.*s", (int)strcspn(line, "\n") + 1, line);
        char *found = strstr(other.text, wanted);
        if (!found) {
            return false;
        }
        *found = '#';
    }
    return one->length == other.length;
}

static const char *compare(trial *run) {
    const float energy = actl_get_number(run->tested.moveset, controller_of(&run->tested), 0);
    if (strcmp(run->tested.calls.text, run->arbiter.calls.text) != 0) {
        return "callbacks are the reference's";
    }
    if (strcmp(run->emits.text, run->arbiter.emits.text) != 0) {
        return "blocks are the reference's";
    }
    if (!same_lines(&run->rejections, run->arbiter.answers)) {
        return "rejections are the reference's";
    }
    // The reference knows the maximum that a resource starts at only once it has stepped.
    const bool same = !run->arbiter.has_stepped || energy == (float)run->arbiter.energy;
    const float mana = actl_get_number(run->tested.moveset, controller_of(&run->tested), 1);
    return same && mana == (float)run->arbiter.mana ? NULL : "resources are the reference's";
}

/// The first property that the model breaks, or NULL. A named property goes before a difference
/// from the reference on the same tick.
static const char *judge(trial *run, const model *rules) {
    actl_moveset *moveset = subject_moveset(rules);
    cr_assert(moveset && actl_controller_size(moveset) <= MAX_CONTROLLER_BYTES);
    *run = (trial){.reasons_seen = run->reasons_seen};
    reference_start(&run->arbiter, rules);
    subject_start(&run->tested, rules, moveset);
    const char *broken = NULL;
    const char *differs = NULL;
    for (int i = 0; !broken && !differs && i < rules->tick_count; i++) {
        if (i % COPY_EVERY == 0 && !take_copy(run, i)) {
            broken = "a saved controller loads";
        }
        broken = broken ? broken : judge_tick(run, &rules->ticks[i]);
        differs = compare(run);
    }
    if (!broken) {
        const journal rejections = run->rejections;
        const journal calls = run->tested.calls;
        const journal emits = run->emits;
        subject_prepare(&run->tested, &(tick_model){.toggle = -1, .cancel = -1, .stop = true});
        broken = read_events(run);
        if (!broken && memchr(run->open, true, sizeof run->open)) {
            broken = "enters and exits pair up";
        } else if (!broken && run->answers != run->tested.requests_made + run->block_requests) {
            broken = "each request gets exactly one answer";
        }
        run->rejections = rejections;
        run->tested.calls = calls;
        run->emits = emits;
    }
    actl_moveset_destroy(moveset);
    return broken ? broken : differs;
}

static void shrink(trial *run, model *failing, const char *property) {
    static model smaller;
    for (bool progress = true; progress;) {
        progress = false;
        for (int step = 0; model_shrink(failing, step, &smaller); step++) {
            const bool differs =
                memcmp((const char *)&smaller, (const char *)failing, sizeof smaller);
            const char *broken = differs ? judge(run, &smaller) : NULL;
            if (broken && !strcmp(broken, property)) {
                memcpy(failing, &smaller, sizeof smaller);
                progress = true;
            }
        }
    }
}

Test(transitions, random_movesets_keep_every_property_and_match_the_reference) {
    static trial run;
    static model rules;
    const char *chosen = getenv("ACTL_SEED");
    const long only = chosen ? strtol(chosen, NULL, 10) : 0;
    const long last = only ? only : soak_count(DEFAULT_SEEDS);
    for (long seed = only ? only : 1; seed <= last; seed++) {
        model_generate(&rules, (uint64_t)seed);
        const char *broken = judge(&run, &rules);
        if (broken) {
            shrink(&run, &rules, broken);
            judge(&run, &rules);
            model_print(&rules, stderr);
            fprintf(stderr, "library:\n%s%s%sreference:\n%s%s%s", run.rejections.text,
                    run.tested.calls.text, run.emits.text, run.arbiter.answers.text,
                    run.arbiter.calls.text, run.arbiter.emits.text);
            cr_assert_fail("seed %ld breaks \"%s\", in %d ticks", seed, broken, rules.tick_count);
        }
    }
    for (int reason = ACTL_REASON_FINISHED; !only && reason <= ACTL_REASON_DISABLED; reason++) {
        cr_expect(run.reasons_seen & 1U << reason, "no run met the reason %s",
                  actl_reason_name((actl_reason)reason));
    }
}
