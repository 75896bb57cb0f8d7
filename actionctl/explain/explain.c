// A dry run of one tick's arbitration, through the controller's own stages.
#include "controller/params.h"
#include "explain/explainer.h"

#include <string.h>

/// One layer, after it has picked its winner.
typedef struct layer_result {
    actli_explainer *explainer;
    actli_arena *arena;
    const actli_tick *tick;
    const actli_run_state *run;
    actli_choice choice;
    int32_t winning_bid;
} layer_result;

static void decide(actl_verdict *verdict, actl_outcome outcome, const char *detail,
                   const char *why) {
    verdict->outcome = outcome;
    verdict->detail = detail;
    verdict->why = why;
}

static const char *signal_name(const layer_result *layer, const actli_action *action) {
    return layer->tick->moveset->signals.items[action->signal].name;
}

static void fail_clause(const layer_result *layer, actl_verdict *verdict, actli_clauses clauses) {
    const actli_clause *clause = actli_failed_clause(layer->tick, clauses);
    decide(verdict, ACTL_OUTCOME_CONDITION, clause->text,
           actli_clause_in_words(layer->arena, layer->tick, clause));
}

static void fail_cost(const layer_result *layer, actl_verdict *verdict, const actli_action *action,
                      bool to_enter) {
    const actli_cost *cost = actli_unpaid_cost(layer->tick, action, to_enter);
    decide(verdict, ACTL_OUTCOME_COST, layer->tick->moveset->numbers.items[cost->resource].name,
           actli_cost_in_words(layer->arena, layer->tick, cost->resource,
                               to_enter ? cost->first : cost->per_tick));
}

static void outrank(const layer_result *layer, actl_verdict *verdict) {
    const char *winner = layer->tick->moveset->actions[layer->choice.winner].name;
    decide(verdict, ACTL_OUTCOME_OUTRANKED, winner,
           actli_arena_printf(layer->arena, "outranked by %s (%ld%s)", winner,
                              (long)layer->winning_bid,
                              layer->winning_bid == verdict->priority ? ", and running" : ""));
}

static void judge_winner(const layer_result *layer, actl_verdict *verdict,
                         const actli_action *action) {
    const actli_choice *choice = &layer->choice;
    const char *phase = choice->switches ? NULL : action->phases[layer->run->phase].name;
    const char *why;
    if (!choice->switches) {
        why = actli_arena_printf(layer->arena, "runs on, at frame %ld", (long)layer->run->frame);
        why = phase ? actli_arena_printf(layer->arena, "%s in phase %s", why, phase) : why;
    } else if (choice->accepts) {
        why = actli_arena_printf(layer->arena, "enters on a request for %s",
                                 signal_name(layer, action));
    } else if (choice->winner == layer->run->action) {
        why = choice->reason == ACTL_REASON_RESTARTED ? "starts again, as its 'restart' holds"
                                                      : "starts again, as nothing else can run";
    } else if (*verdict->when) {
        why = actli_arena_printf(layer->arena, "enters, as '%s' holds", verdict->when);
    } else {
        why = "enters, as nothing above it can run";
    }
    decide(verdict, choice->switches ? ACTL_OUTCOME_ENTERED : ACTL_OUTCOME_RUNNING, "",
           actli_arena_printf(layer->arena, "wins: %s", why));
    verdict->priority = layer->winning_bid;
}

static void judge_leaver(const layer_result *layer, actl_verdict *verdict,
                         const actli_action *action) {
    verdict->priority = action->phases[layer->run->phase].priority;
    switch (layer->choice.reason) {
    case ACTL_REASON_INTERRUPTED:
        outrank(layer, verdict);
        break;
    case ACTL_REASON_CONDITION:
        fail_clause(layer, verdict, action->while_clauses);
        break;
    case ACTL_REASON_COST:
        fail_cost(layer, verdict, action, false);
        break;
    case ACTL_REASON_DISABLED:
        decide(verdict, ACTL_OUTCOME_DISABLED, "", "disabled");
        break;
    default:
        decide(verdict, ACTL_OUTCOME_FINISHED, "", actl_reason_name(layer->choice.reason));
        break;
    }
    verdict->why = actli_arena_printf(layer->arena, "exits: %s", verdict->why);
}

/// What would stand in an action's way even if it were asked for.
static actli_eligibility judge_as_if_asked(const actli_tick *tick, int32_t id) {
    const int32_t signal = tick->moveset->actions[id].signal;
    if (signal == ACTLI_NONE) {
        return actli_check_eligibility(tick, id);
    }
    actli_request *request = &actli_requests(tick->moveset, tick->controller)[signal];
    const uint16_t tries = request->tries;
    request->tries = 1;
    const actli_eligibility eligibility = actli_check_eligibility(tick, id);
    request->tries = tries;
    return eligibility;
}

static bool is_locked_out(const actli_tick *tick, const actli_action *action) {
    const actl_intent *intent = tick->input->intent;
    return intent && (intent->locked_presses & tick->moveset->signals.items[action->signal].button);
}

static void judge_challenger(const layer_result *layer, actl_verdict *verdict,
                             const actli_action *action, actli_eligibility eligibility) {
    const bool unasked = action->signal != ACTLI_NONE && !verdict->requested;
    if (unasked && is_locked_out(layer->tick, action)) {
        decide(verdict, ACTL_OUTCOME_LOCKED, signal_name(layer, action),
               actli_arena_printf(layer->arena, "%s was pressed, but input is locked",
                                  signal_name(layer, action)));
        return;
    }
    switch (eligibility) {
    case ACTLI_DISABLED:
        decide(verdict, ACTL_OUTCOME_DISABLED, "", "disabled");
        break;
    case ACTLI_CONDITION_FAILS:
        fail_clause(layer, verdict, action->when_clauses);
        break;
    case ACTLI_WAITING:
        decide(verdict, ACTL_OUTCOME_WAITING, "",
               "done, and waits until its 'when' has been false");
        break;
    case ACTLI_ON_COOLDOWN:
        decide(verdict, ACTL_OUTCOME_COOLDOWN, "",
               actli_arena_printf(
                   layer->arena, "its cooldown has %s left",
                   actli_ticks_in_words(layer->arena,
                                        actli_cooldown_left(layer->tick, verdict->action))));
        break;
    case ACTLI_CANNOT_PAY:
        fail_cost(layer, verdict, action, true);
        break;
    default:
        if (unasked) {
            decide(
                verdict, ACTL_OUTCOME_NO_REQUEST, signal_name(layer, action),
                actli_arena_printf(layer->arena, "no request for %s", signal_name(layer, action)));
            return;
        }
        outrank(layer, verdict);
        break;
    }
    if (verdict->requested) {
        verdict->why = actli_arena_printf(layer->arena, "requested, but %s", verdict->why);
    }
}

static void judge(const layer_result *layer, actl_verdict *verdict, int32_t id) {
    const actli_tick *tick = layer->tick;
    const actli_action *action = &tick->moveset->actions[id];
    const actl_action_desc *desc = &tick->moveset->desc.actions[id];
    const bool adhoc = action->signal != ACTLI_NONE;
    *verdict = (actl_verdict){.name = action->name,
                              .layer = tick->moveset->layers[action->layer].name,
                              .when = desc->when ? desc->when : "",
                              .near_miss = "",
                              .action = id,
                              .priority = action->priority,
                              .kind = desc->kind,
                              .won = id == layer->choice.winner,
                              .holds = !actli_failed_clause(tick, action->when_clauses),
                              .requested = adhoc && actli_check_eligibility(tick, id) !=
                                                        ACTLI_NOT_REQUESTED};
    if (verdict->won) {
        judge_winner(layer, verdict, action);
        return;
    }
    const actli_eligibility eligibility = judge_as_if_asked(tick, id);
    if (id == layer->run->action) {
        judge_leaver(layer, verdict, action);
    } else {
        judge_challenger(layer, verdict, action, eligibility);
    }
    if (adhoc) {
        const bool able = eligibility == ACTLI_ELIGIBLE &&
                          (layer->choice.winner < 0 || action->priority > layer->winning_bid);
        verdict->near_miss = actli_near_miss(layer->explainer, tick, verdict, able);
    }
}

static void explain_layers(actli_explainer *explainer, const actli_tick *tick,
                           actl_verdict *verdicts) {
    const actl_moveset *moveset = tick->moveset;
    for (int32_t index = 0; index < moveset->layer_count; index++) {
        actli_advance_layer(tick, index);
        layer_result layer = {
            explainer, &explainer->arena, tick, &tick->controller->runs[index], {0}, 0};
        actli_pick(tick, index, &layer.choice);
        if (layer.choice.winner != ACTLI_NONE) {
            const actli_action *winner = &moveset->actions[layer.choice.winner];
            const bool defends = layer.choice.winner == layer.run->action && !layer.choice.accepts;
            layer.winning_bid =
                defends ? winner->phases[layer.run->phase].priority : winner->priority;
        }
        for (int32_t rank = 0; rank < moveset->layers[index].count; rank++) {
            judge(&layer, verdicts++, moveset->layers[index].by_priority[rank]);
        }
        actli_commit(tick, index, &layer.choice);
    }
}

/// The expired requests that an explanation hands on to that of the next step, or NULL.
static const actli_expired_request *expired_before(const actl_explanation *previous,
                                                   const actl_moveset *moveset,
                                                   const actl_controller *controller) {
    const actli_explainer *earlier = (const actli_explainer *)previous;
    return earlier && earlier->layout == moveset->layout.hash &&
                   previous->count == moveset->desc.action_count &&
                   previous->tick + 1 == controller->tick
               ? earlier->expired
               : NULL;
}

static void list_numbers(actli_explainer *explainer, const actli_tick *tick) {
    const actl_moveset *moveset = tick->moveset;
    const actl_controller *controller = tick->controller;
    actli_arena *arena = &explainer->arena;
    ACTLI_ARRAY(actl_amount) amounts = {0};
    for (int32_t i = 0; i < (int32_t)moveset->numbers.count; i++) {
        actl_amount amount = {moveset->numbers.items[i].name, ACTL_AMOUNT_NUMBER,
                              actli_numbers(moveset, controller)[i], 0};
        if (moveset->numbers.items[i].resource) {
            amount.kind = ACTL_AMOUNT_RESOURCE;
            amount.max = actli_maximum(moveset, actli_facts(moveset, controller), i);
        }
        ACTLI_APPEND(arena, &amounts, amount);
    }
    for (int32_t layer = 0; layer < moveset->layer_count; layer++) {
        if (controller->runs[layer].action == ACTLI_NONE) {
            continue;
        }
        const actli_action *action = &moveset->actions[controller->runs[layer].action];
        for (int32_t i = action->first_block_local; i < action->local_count; i++) {
            // The name of a block's local starts with its dot.
            const actl_amount amount = {
                actli_arena_printf(arena, "%s%s", action->name, action->locals[i].name),
                ACTL_AMOUNT_LOCAL, actli_layer_locals(moveset, controller, layer)[i].f, 0};
            ACTLI_APPEND(arena, &amounts, amount);
        }
    }
    explainer->result.numbers = amounts.items;
    explainer->result.number_count = amounts.count;
}

static void explain(actli_explainer *explainer, const actl_explanation *previous,
                    const actli_tick *real) {
    const actl_moveset *moveset = real->moveset;
    const size_t count = moveset->desc.action_count;
    actli_arena *arena = &explainer->arena;
    actl_verdict *verdicts = actli_arena_allocate(arena, count, sizeof *verdicts);
    actl_controller *copy = actli_arena_copy(arena, real->controller, moveset->layout.size, 1);
    explainer->expired =
        actli_arena_copy(arena, expired_before(previous, moveset, real->controller), count,
                         sizeof *explainer->expired);
    if (!verdicts || !copy || !explainer->expired) {
        return;
    }
    explainer->layout = moveset->layout.hash;
    explainer->result = (actl_explanation){verdicts, count, copy->tick, copy->freeze != 0, NULL, 0};
    copy->freeze = 0;
    actl_input input = *real->input;
    input.speculative = true;
    const actli_tick tick = {moveset, copy, &input, NULL, NULL};
    actli_sense_tick(&tick);
    list_numbers(explainer, &tick);
    explain_layers(explainer, &tick, verdicts);
    if (!explainer->result.frozen) {
        actli_note_expired(explainer, &tick);
    }
}

actl_explanation *actl_explain_next(const actl_explanation *previous, const actl_moveset *moveset,
                                    const actl_controller *controller, const actl_input *input,
                                    actl_error *error) {
    // The real controller is only read.
    const actli_tick real = {moveset, (actl_controller *)controller, input, NULL, NULL};
    const actl_result result = actli_check_step(&real);
    if (result != ACTL_OK) {
        actli_fail(
            error, result, "%s",
            result == ACTL_ERROR_BUSY
                ? "a controller cannot be explained in the middle of its step"
                : "the controller is not this moveset's, or the input is NULL or not finite");
        return NULL;
    }
    actli_arena arena = {.allocator = moveset->desc.allocator};
    actli_explainer *explainer = actli_arena_allocate(&arena, 1, sizeof *explainer);
    if (explainer) {
        explainer->arena = arena;
        explain(explainer, previous, &real);
        if (!explainer->arena.failed) {
            return &explainer->result;
        }
        actli_arena_release(&explainer->arena);
    }
    actli_fail(error, ACTL_ERROR_MEMORY, "out of memory while explaining a step");
    return NULL;
}

actl_explanation *actl_explain(const actl_moveset *moveset, const actl_controller *controller,
                               const actl_input *input, actl_error *error) {
    return actl_explain_next(NULL, moveset, controller, input, error);
}

void actl_explanation_destroy(actl_explanation *explanation) {
    if (explanation) {
        actli_arena_release(&((actli_explainer *)explanation)->arena);
    }
}

const char *actl_outcome_name(actl_outcome outcome) {
    static const char *const names[] = {"unknown",   "entered",    "running",  "outranked",
                                        "condition", "no_request", "cooldown", "cost",
                                        "disabled",  "finished",   "waiting",  "locked"};
    return names[(size_t)outcome < ACTLI_COUNT(names) ? outcome : 0];
}
