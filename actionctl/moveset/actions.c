// Compiles each action: its conditions, durations, cost, phases and behaviour.
#include "controller/amounts.h"
#include "moveset/builder.h"

#include <math.h>
#include <string.h>

static const actli_ticks endless = {INT32_MAX, ACTLI_NONE};

static actli_ticks compile_ticks(actli_builder *builder, actli_place place, int32_t ticks,
                                 const char *param) {
    return (actli_ticks){actli_duration(builder, place, ticks, param),
                         actli_if_varying(builder, param)};
}

static void compile_conditions(actli_builder *builder, const actl_action_desc *desc,
                               actli_action *action) {
    actl_moveset *moveset = builder->moveset;
    int32_t bit = ACTLI_NONE;
    if (desc->predicate) {
        bit = actli_new_bit(builder);
        *(actli_predicate *)ACTLI_ADD(builder, &moveset->predicates) =
            (actli_predicate){desc->predicate, bit, (int32_t)(action - moveset->actions)};
    }
    action->when =
        actli_compile_condition(builder, (actli_place){"action", desc->name, "when", desc->when},
                                bit, &action->when_clauses);
    if (desc->kind == ACTL_PASSIVE && !desc->keep_while) {
        action->keep_while = action->when;
        action->while_clauses = action->when_clauses;
    } else {
        action->keep_while = actli_compile_condition(
            builder, (actli_place){"action", desc->name, "while", desc->keep_while}, ACTLI_NONE,
            &action->while_clauses);
    }
    action->restart = (actli_condition){.rest = ACTLI_FALSE};
    if (desc->restart) {
        action->restart = actli_compile_condition(
            builder, (actli_place){"action", desc->name, "restart", desc->restart}, ACTLI_NONE,
            NULL);
    }
}

static void compile_signal(actli_builder *builder, const actl_action_desc *desc,
                           actli_action *action) {
    actl_moveset *moveset = builder->moveset;
    action->signal = action->buffer.param = ACTLI_NONE;
    if (desc->kind == ACTL_PASSIVE) {
        if (desc->on || desc->buffer || desc->buffer_param) {
            actli_build_error(builder, actli_action_field(desc, desc->on ? "on" : "buffer"),
                              desc->on, "only an adhoc action hears requests");
        }
        return;
    }
    if (desc->kind != ACTL_ADHOC) {
        actli_build_error(builder, actli_action_field(desc, "kind"), NULL,
                          "it is neither passive nor adhoc");
    }
    const char *name = desc->on ? desc->on : desc->name;
    action->buffer = compile_ticks(builder, actli_action_field(desc, "buffer"), desc->buffer,
                                   desc->buffer_param);
    action->signal = actl_find_signal(moveset, name);
    if (action->signal < 0) {
        actli_check_name(builder, (actli_place){.kind = "signal", .name = name});
        action->signal = (int32_t)moveset->signals.count;
        const uint16_t button = (uint16_t)actl_button_find(name);
        *(actli_signal *)ACTLI_ADD(builder, &moveset->signals) =
            (actli_signal){.name = name, .button = button};
        moveset->signal_buttons |= button;
    }
    actli_signal *signal = &moveset->signals.items[action->signal];
    signal->buffer = action->buffer.fixed > signal->buffer ? action->buffer.fixed : signal->buffer;
    signal->buffer_varies |= action->buffer.param != ACTLI_NONE;
}

static void compile_cost(actli_builder *builder, const actl_action_desc *desc,
                         actli_action *action) {
    const actli_place place = actli_action_field(desc, "cost");
    action->cost = desc->cost
                       ? ACTLI_LOOK_UP(builder, place, "resource", builder->resources, desc->cost)
                       : ACTLI_NONE;
    action->first_cost = actli_add_amounts(builder->moveset, desc->entry_cost, desc->tick_cost);
    action->tick_cost = desc->tick_cost;
    if (!isfinite(desc->entry_cost + desc->tick_cost) || desc->entry_cost < 0 ||
        desc->tick_cost < 0) {
        actli_build_error(builder, place, desc->cost, "an amount must be 0 or more");
    } else if (!desc->cost && desc->entry_cost + desc->tick_cost > 0) {
        actli_build_error(builder, place, NULL, "it has an amount, but names no resource");
    }
    action->cooldown = compile_ticks(builder, actli_action_field(desc, "cooldown"), desc->cooldown,
                                     desc->cooldown_param);
    action->cooldown_slot =
        desc->cooldown || desc->cooldown_param ? builder->moveset->cooldown_count++ : ACTLI_NONE;
}

static const uint64_t *compile_tags(actli_builder *builder, const char *own, const char *phase) {
    if (!own && !phase) {
        return NULL;
    }
    uint64_t *tags = ACTLI_NEW(builder, ACTLI_MAX_FACT_WORDS, uint64_t);
    const char *lists[] = {own, phase};
    for (size_t i = 0; i < ACTLI_COUNT(lists); i++) {
        for (const char *name; (name = actli_next_name(builder, &lists[i]));) {
            const int32_t fact = actl_find_fact(builder->moveset, name);
            if (fact >= 0 && builder->moveset->facts.items[fact].kind == ACTLI_FACT_TAG) {
                actli_put_bit(tags, builder->moveset->facts.items[fact].bit, true);
            }
        }
    }
    builder->moveset->has_tags = true;
    return tags;
}

static const actl_hitbox *check_hitbox(actli_builder *builder, const actl_action_desc *desc,
                                       const actl_phase_desc *phase) {
    const actl_hitbox *box = &phase->hitbox;
    const float sum = box->offset.x * 0 + box->offset.y * 0 + box->size.x * 0 + box->size.y * 0 +
                      box->knockback.x * 0 + box->knockback.y * 0 + box->damage * 0;
    if (!isfinite(sum) || box->size.x < 0 || box->size.y < 0 ||
        (box->size.x > 0) != (box->size.y > 0) || box->stop_ticks > ACTL_MAX_TICKS) {
        actli_build_error(
            builder, actli_action_field(desc, "hitbox"), phase->name,
            "it needs finite numbers, a width and a height above 0, and a stop of at most "
            "%d ticks",
            ACTL_MAX_TICKS);
    }
    return box->size.x > 0 ? box : NULL;
}

/// The length of an action or a phase, where 0 is for one that has no end.
static actli_ticks length_of(actli_builder *builder, actli_place place, int32_t ticks,
                             const char *param) {
    actli_ticks length = compile_ticks(builder, place, ticks, param);
    if (param && !length.fixed) {
        actli_build_error(builder, place, param, "%s must be at least 1 tick", param);
        length.fixed = 1;
    }
    return length;
}

static void compile_phases(actli_builder *builder, const actl_action_desc *desc,
                           actli_action *action) {
    static const actl_phase_desc only = {0};
    const actl_phase_desc *descs = desc->phase_count ? desc->phases : &only;
    action->phase_count = desc->phase_count ? (int32_t)desc->phase_count : 1;
    actli_phase *phases = ACTLI_NEW(builder, (size_t)action->phase_count, actli_phase);
    for (int32_t i = 0; i < action->phase_count; i++) {
        const actl_phase_desc *phase = &descs[i];
        const bool last = i == action->phase_count - 1;
        const actli_ticks ticks =
            length_of(builder, actli_action_field(desc, "phase"), phase->ticks, phase->ticks_param);
        if (!ticks.fixed && !last) {
            actli_build_error(builder, actli_action_field(desc, "phase"), phase->name,
                              "only the last phase may be without ticks");
        }
        if (ACTLI_FIND(descs, (size_t)i, phase->name) >= 0) {
            actli_build_error(builder, actli_action_field(desc, "phase"), phase->name,
                              "'%s' is declared twice", phase->name);
        }
        const int32_t own = phase->priority == ACTL_ZERO ? 0 : phase->priority;
        const int32_t priority = phase->priority ? own : action->priority;
        phases[i] = (actli_phase){.name = phase->name,
                                  .ticks = ticks.fixed ? ticks : endless,
                                  .priority = priority,
                                  .tags = compile_tags(builder, desc->tags, phase->tags),
                                  .hitbox = check_hitbox(builder, desc, phase)};
    }
    const actli_ticks ticks =
        length_of(builder, actli_action_field(desc, "ticks"), desc->ticks, desc->ticks_param);
    action->ticks = endless;
    if (ticks.fixed) {
        // With a length of its own, an action stays in its last phase to the end.
        action->ticks = ticks;
        phases[action->phase_count - 1].ticks = endless;
    }
    action->phases = phases;
}

static const int32_t *resolve_slots(actli_builder *builder, const char *list,
                                    int32_t (*find)(const actl_moveset *, const char *),
                                    int32_t *count) {
    ACTLI_ARRAY(int32_t) slots = {0};
    for (const char *name; (name = actli_next_name(builder, &list));) {
        *(int32_t *)ACTLI_ADD(builder, &slots) = find(builder->moveset, name);
    }
    *count = (int32_t)slots.count;
    return slots.items;
}

static void resolve_locals(actli_builder *builder, actli_action *action) {
    const actli_place place = {"behaviour", action->behaviour->name, "locals", NULL};
    const char *list = action->behaviour->locals;
    ACTLI_ARRAY(actli_local) locals = {0};
    for (const char *entry; (entry = actli_next_name(builder, &list));) {
        const size_t length = strcspn(entry, ":");
        const char *type = entry + length;
        const char *name =
            actli_check_memory(builder, actli_arena_string(builder->arena, entry, length));
        if (*type && strcmp(type, ":int") != 0 && strcmp(type, ":float") != 0) {
            actli_build_error(builder, place, entry, "the type of '%s' is neither int nor float",
                              name);
        } else if (ACTLI_FIND(locals.items, locals.count, name) >= 0) {
            actli_build_error(builder, place, entry, "'%s' is declared twice", name);
        } else if (locals.count == ACTL_MAX_LOCALS) {
            actli_build_error(builder, place, entry, "it has more than %d", ACTL_MAX_LOCALS);
            break;
        }
        *(actli_local *)ACTLI_ADD(builder, &locals) = (actli_local){name, !strcmp(type, ":int")};
    }
    action->locals = locals.items;
    action->local_count = (int32_t)locals.count;
}

static void compile_behaviour(actli_builder *builder, const actl_action_desc *desc,
                              actli_action *action) {
    static const actl_behaviour_desc nothing = {0};
    const int32_t found =
        ACTLI_FIND(builder->behaviours.items, builder->behaviours.count, desc->behaviour);
    const actl_behaviour_desc *behaviour = found < 0 ? &nothing : &builder->behaviours.items[found];
    action->enter = desc->enter ? desc->enter : behaviour->enter;
    action->update = desc->update ? desc->update : behaviour->update;
    action->exit = desc->exit ? desc->exit : behaviour->exit;
    action->params = actli_bind_params(builder, behaviour->params, behaviour->param_count, desc);
    const bool unbound = builder->hooks.lenient && found >= 0 && !behaviour->enter &&
                         !behaviour->update && !behaviour->exit;
    for (size_t i = 0; !unbound && i < desc->param_count; i++) {
        actli_look_up(builder, actli_action_field(desc, "params"), "parameter of its behaviour",
                      behaviour->params, behaviour->param_count, sizeof *behaviour->params,
                      desc->params[i].name, desc->params[i].name);
    }
    if (found >= 0) {
        action->behaviour = behaviour;
        action->facts =
            resolve_slots(builder, behaviour->facts, actl_find_fact, &action->fact_count);
        action->numbers =
            resolve_slots(builder, behaviour->numbers, actl_find_number, &action->number_count);
        resolve_locals(builder, action);
    }
}

void actli_compile_actions(actli_builder *builder) {
    actl_moveset *moveset = builder->moveset;
    moveset->actions = ACTLI_NEW(builder, builder->actions.count, actli_action);
    for (size_t i = 0; i < builder->actions.count; i++) {
        const actl_action_desc *desc = &builder->actions.items[i];
        actli_action *action = &moveset->actions[i];
        action->name = desc->name;
        action->priority = desc->priority == ACTL_ZERO ? 0 : desc->priority;
        compile_signal(builder, desc, action);
        compile_conditions(builder, desc, action);
        compile_cost(builder, desc, action);
        compile_phases(builder, desc, action);
        compile_behaviour(builder, desc, action);
        action->plain = !desc->tags && !desc->phase_count && !desc->keep_while && !desc->restart &&
                        desc->tick_cost == 0;
    }
}
