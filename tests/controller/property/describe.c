// Turns a model into a real moveset, and into text for a person.
#include "model.h"

#include <string.h>

const char *const action_names[MAX_ACTIONS] = {"a0", "a1", "a2", "a3", "a4",
                                               "a5", "a6", "a7", "a8"};
// The last signal has the name of an action, whose refusal is then the one reported.
const char *const signal_names[SIGNALS] = {"s0", "s1", "a4"};
const char *const layer_names[LAYERS] = {"base", "upper", "top"};

static const char *const subjects[SUBJECTS] = {"f0", "f1", "f2",     "on_ground",  "asked",
                                               "t0", "t1", "vy > 0", "energy >= 2"};

static const char *term_text(const term *shown, char text[48]) {
    const char *subject = subjects[shown->subject];
    if (shown->within >= 0 && shown->by_span) {
        snprintf(text, 48, "%swithin(%s, span)", shown->negated ? "!" : "", subject);
    } else if (shown->within >= 0) {
        snprintf(text, 48, "%swithin(%s, %d)", shown->negated ? "!" : "", subject, shown->within);
    } else if (shown->negated && shown->subject >= RISING) {
        snprintf(text, 48, "%s", shown->subject == RISING ? "vy <= 0" : "energy < 2");
    } else {
        snprintf(text, 48, "%s%s", shown->negated ? "!" : "", subject);
    }
    return text;
}

const char *formula_text(const formula *condition, int clause, char text[160]) {
    char terms[3][48];
    char tail[104];
    for (int i = 0; i < condition->count; i++) {
        term_text(&condition->terms[i], terms[i]);
    }
    if (condition->count == 3) {
        snprintf(tail, sizeof tail, condition->any ? "%s && %s" : "(%s || %s)", terms[1], terms[2]);
    } else if (condition->count == 2) {
        snprintf(tail, sizeof tail, "%s", terms[1]);
    }
    if (condition->count < 2 || (!condition->any && clause >= 0)) {
        const char *chosen = clause > 0 ? tail : terms[0];
        snprintf(text, 160, "%s", condition->count ? chosen : "");
    } else {
        snprintf(text, 160, "%s %s %s", terms[0], condition->any ? "||" : "&&", tail);
    }
    return text;
}

bool model_hears(const model *of, int signal) {
    bool heard = false;
    for (int i = 0; i < MAX_ACTIONS; i++) {
        heard |= of->actions[i].present && of->actions[i].signal == signal;
    }
    return heard;
}

typedef struct action_parts {
    char when[160], keep_while[160], restart[160];
    actl_phase_desc phases[MAX_PHASES];
    actl_param id;
    actl_cost_desc mana;
    char enter[80], update[320];
} action_parts;

static const actl_blocks_desc no_blocks;

static const char *tag_name(int tag) {
    return tag < 0 ? NULL : subjects[FIRST_TAG + tag];
}

static const char *span_if(bool by_span, int ticks) {
    return by_span && ticks ? "span" : NULL;
}

static actl_blocks_desc describe_blocks(const model *from, int id, action_parts *parts) {
    const action_model *action = &from->actions[id];
    if (!action->has_blocks) {
        return no_blocks;
    }
    char condition[160] = "false";
    char request[24] = "";
    if (action->finish_if.count) {
        formula_text(&action->finish_if, -1, condition);
    }
    if (action->block_request >= 0 && model_hears(from, action->block_request)) {
        snprintf(request, sizeof request, "request %s", signal_names[action->block_request]);
    }
    snprintf(parts->enter, sizeof parts->enter, "energy += %d  emit \"enter\", energy",
             action->energy_gain);
    snprintf(parts->update, sizeof parts->update,
             "updates += 1  emit \"update\", 100 * updates + power\n"
             "if %s { finish } else if frame == 1 { %s  emit \"asks\", %d }",
             condition, request, *request != 0);
    return (actl_blocks_desc){.enter.text = parts->enter,
                              .update.text = parts->update,
                              .exit.text = "mana = mana + 1  emit \"exit\", updates"};
}

static actl_action_desc describe(const model *from, int id, action_parts *parts) {
    static const actl_blocks_desc phase_blocks = {.enter.text = "emit \"phase_enter\", frame",
                                                  .update.text =
                                                      "emit \"phase_update\", phase_frame",
                                                  .exit.text = "emit \"phase_exit\""};
    const action_model *action = &from->actions[id];
    parts->mana = (actl_cost_desc){.resource = "mana", .entry = (float)action->mana_cost};
    parts->id = (actl_param){"id", (float)id};
    for (int i = 0; i < action->phase_count; i++) {
        const phase_model *phase = &action->phases[i];
        parts->phases[i] =
            (actl_phase_desc){.ticks = phase->ticks,
                              .ticks_param = span_if(phase->by_span, phase->ticks),
                              .priority = phase->priority,
                              .tags = tag_name(phase->tag),
                              .blocks = phase->has_blocks ? phase_blocks : no_blocks};
    }
    const char *signal = action->signal < 0 ? NULL : signal_names[action->signal];
    const char *energy = action->entry_cost || action->tick_cost ? "energy" : NULL;
    return (actl_action_desc){.name = action_names[id],
                              .kind = action->signal < 0 ? ACTL_PASSIVE : ACTL_ADHOC,
                              .priority = action->priority,
                              .layer = layer_names[action->layer],
                              .when = formula_text(&action->when, -1, parts->when),
                              .keep_while =
                                  formula_text(&action->keep_while, -1, parts->keep_while),
                              .restart = formula_text(&action->restart, -1, parts->restart),
                              .on = signal,
                              .ticks = action->ticks,
                              .buffer = action->buffer,
                              .cooldown = action->cooldown,
                              .ticks_param = span_if(action->ticks_by_span, action->ticks),
                              .buffer_param = span_if(action->buffer_by_span, action->buffer),
                              .cooldown_param = span_if(action->cooldown_by_span, action->cooldown),
                              .cost = energy,
                              .entry_cost = (float)action->entry_cost,
                              .tick_cost = (float)action->tick_cost,
                              .tags = tag_name(action->tag),
                              .phases = parts->phases,
                              .phase_count = (size_t)action->phase_count,
                              .more_costs = &parts->mana,
                              .more_cost_count = action->mana_cost > 0,
                              .blocks = describe_blocks(from, id, parts),
                              .locals = "updates",
                              .behaviour = "probe",
                              .params = &parts->id,
                              .param_count = 1};
}

actl_moveset *model_build(const model *from, const actl_behaviour_desc *behaviour,
                          actl_predicate_fn *predicate) {
    action_parts parts[MAX_ACTIONS];
    actl_action_desc actions[MAX_ACTIONS];
    size_t action_count = 0;
    // Layers come in the order that they are first named.
    for (int i = 0; i < LAYERS * MAX_ACTIONS; i++) {
        const int id = i % MAX_ACTIONS;
        if (from->actions[id].present && from->actions[id].layer == i / MAX_ACTIONS) {
            actions[action_count++] = describe(from, id, &parts[id]);
        }
    }
    static char padding_names[300][24];
    static actl_fact_desc facts[300 + RISING];
    size_t fact_count = 0;
    for (int i = 0; i < from->padding; i++) {
        snprintf(padding_names[i], sizeof padding_names[i], "unused%d", i);
        facts[fact_count++] = (actl_fact_desc){.name = padding_names[i]};
    }
    for (int i = 0; i < RISING; i++) {
        if (i != ON_GROUND) {
            facts[fact_count++] =
                (actl_fact_desc){.name = subjects[i],
                                 .tag = i >= FIRST_TAG,
                                 .predicate = i == PREDICATE && from->asks_c ? predicate : NULL};
        }
    }
    char refill[160];
    char doubled[160];
    char boost[160];
    formula_text(&from->boost, -1, boost);
    const actl_modifier_desc modifiers[] = {
        {.when = formula_text(&from->doubles_power, -1, doubled), .param = "power", .scale = 2},
        {.when = boost, .param = "span", .add = (float)from->boosted_span, .replace = true},
        {.when = boost, .param = "max_energy", .add = BOOSTED_ENERGY_MAX - ENERGY_MAX},
    };
    const actl_param params[] = {{"span", (float)from->span}, {"max_energy", ENERGY_MAX}};
    const actl_resource_desc resources[] = {
        {.name = "energy",
         .max_param = "max_energy",
         .rate = (float)from->refill_rate,
         .refill = formula_text(&from->refill, -1, refill)},
        {.name = "mana", .max = MANA_MAX, .has_start = true, .start = MANA_START}};
    const actl_moveset_desc desc = {.actions = actions,
                                    .action_count = action_count,
                                    .behaviours = behaviour,
                                    .behaviour_count = 1,
                                    .facts = facts,
                                    .fact_count = fact_count,
                                    .resources = resources,
                                    .resource_count = 2,
                                    .params = params,
                                    .param_count = 2,
                                    .modifiers = modifiers,
                                    .modifier_count = 3};
    actl_error error;
    actl_moveset *moveset = actl_moveset_create(&desc, &error);
    if (!moveset) {
        fprintf(stderr, "%s\n", error.message);
    }
    return moveset;
}

static void print_action(const model *from, int id, FILE *file) {
    const action_model *action = &from->actions[id];
    action_parts parts;
    const actl_action_desc desc = describe(from, id, &parts);
    fprintf(file,
            "  %s: layer %d priority %d on %s when [%s] while [%s] restart [%s] ticks %d buffer %d "
            "cooldown %d cost %d+%d tag %d; finishes at %d, requests %d and %d, forgets %d\n",
            desc.name, action->layer, action->priority, desc.on ? desc.on : "-", desc.when,
            desc.keep_while, desc.restart, action->ticks, action->buffer, action->cooldown,
            action->entry_cost, action->tick_cost, action->tag, action->finish_at,
            action->enter_request, action->exit_request, action->forgets_ground);
    fprintf(file, "    by span: ticks %d buffer %d cooldown %d\n", action->ticks_by_span,
            action->buffer_by_span, action->cooldown_by_span);
    fprintf(file, "    mana cost %d\n", action->mana_cost);
    if (action->has_blocks) {
        fprintf(file, "    enter { %s } update { %s }\n", parts.enter, parts.update);
    }
    for (int i = 0; i < action->phase_count; i++) {
        fprintf(file, "    phase: ticks %d by span %d priority %d tag %d blocks %d\n",
                action->phases[i].ticks, action->phases[i].by_span, action->phases[i].priority,
                action->phases[i].tag, action->phases[i].has_blocks);
    }
}

void model_print(const model *shown, FILE *file) {
    char text[160];
    for (int i = 0; i < MAX_ACTIONS; i++) {
        if (shown->actions[i].present) {
            print_action(shown, i, file);
        }
    }
    fprintf(file, "  refill %d when [%s]\n", shown->refill_rate,
            formula_text(&shown->refill, -1, text));
    fprintf(file, "  span %d, or %d when [%s]\n", shown->span, shown->boosted_span,
            formula_text(&shown->boost, -1, text));
    for (int i = 0; i < shown->tick_count; i++) {
        const tick_model *tick = &shown->ticks[i];
        fprintf(file, "  tick %d:", i);
        for (int fact = 0; fact < FIRST_TAG; fact++) {
            fprintf(file, " %s%s", tick->facts[fact] ? "" : "!", subjects[fact]);
        }
        fprintf(file, " rising %d requests %d %d %d freeze %d toggle %d cancel %d stop %d\n",
                tick->rising, tick->requests[0], tick->requests[1], tick->requests[2], tick->freeze,
                tick->toggle, tick->cancel, tick->stop);
    }
}
