// The condition of an `expect` line. The controller gives the value of each term, except for `seen`
// and `within`, whose histories are kept here, and for those of queries.c.
#include <actionctl/objects.h>
#include <actionctl/rooms.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "actli_arithmetic.h"
#include "expectations.h"

bool actl_event_concerns(const actl_event *event, actl_actor actor) {
    return event != NULL &&
           (event->actor == 0 || event->actor == actor || event->type == ACTL_EVENT_SAY ||
            event->type == ACTL_EVENT_GIVE || event->type == ACTL_EVENT_SCENARIO_END ||
            event->type == ACTL_EVENT_WARNING);
}

static bool is_call(const actl_condition *node, const char *name) {
    return node->kind == ACTL_CONDITION_CALL && strcmp(node->name, name) == 0;
}

static bool is_connective(const actl_condition *node) {
    return node->kind == ACTL_CONDITION_NOT || node->kind == ACTL_CONDITION_AND ||
           node->kind == ACTL_CONDITION_OR;
}

static bool is_comparison(const actl_condition *node) {
    return node->kind >= ACTL_CONDITION_LESS && node->kind <= ACTL_CONDITION_NOT_EQUAL;
}

/// Returns 0 if there is no such type. `suggestion` may be NULL.
static actl_event_type find_event_type(const char *name, actli_suggestion *suggestion) {
    const char *no_type = actl_event_type_name(0);
    for (actl_event_type type = 1; strcmp(actl_event_type_name(type), no_type) != 0; type++) {
        if (strcmp(actl_event_type_name(type), name) == 0) {
            return type;
        }
        if (suggestion != NULL) {
            actli_suggest(suggestion, actl_event_type_name(type));
        }
    }
    return 0;
}

static const actl_condition *check_seen(const actl_condition *call, actl_error *error) {
    const actl_condition *type = call->child;
    const actl_condition *name = type != NULL ? type->next : NULL;
    if (type == NULL || type->kind != ACTL_CONDITION_NAME ||
        (name != NULL && (name->kind != ACTL_CONDITION_NAME || name->next != NULL))) {
        (void)actli_fail(error, ACTL_ERROR_FORMAT,
                         "'seen' takes a type of event and perhaps a name, as in seen(goal) or "
                         "seen(pickup, \"key\")");
        return call;
    }
    actli_suggestion suggestion = {.word = type->name, .length = strlen(type->name)};
    if (find_event_type(type->name, &suggestion) == 0) {
        (void)actli_fail(error, ACTL_ERROR_FORMAT, "there is no type of event '%s'%s", type->name,
                         actli_suggestion_text(&suggestion));
        return type;
    }
    return NULL;
}

const actl_condition *actli_count_histories(const actl_condition *node, size_t *count,
                                            actl_error *error) {
    if (is_call(node, "seen")) {
        ++*count;
        return check_seen(node, error);
    }
    if (is_call(node, "within")) {
        ++*count;
        if (node->child == NULL || node->child->next == NULL || node->child->next->next != NULL) {
            (void)actli_fail(error, ACTL_ERROR_FORMAT,
                             "'within' takes a condition and ticks, as in within(on_ground, 10)");
            return node;
        }
        return actli_count_histories(node->child, count, error);
    }
    const actl_condition *faulty = NULL;
    for (const actl_condition *child = is_connective(node) ? node->child : NULL;
         child != NULL && faulty == NULL; child = child->next) {
        faulty = actli_count_histories(child, count, error);
    }
    return faulty;
}

/// Where to describe a fault in a term. Only the first is kept, so this may be NULL.
static actl_error *fault_in(actli_evaluation *e, const actl_condition *term) {
    if (e->faulty_term != NULL) {
        return NULL;
    }
    e->faulty_term = term;
    return e->fault;
}

static float ask_controller(actli_evaluation *e, const actl_condition *term) {
    actl_actor_info info;
    if (actl_stage_actor(e->stage, e->check->actor, &info) != ACTL_OK) {
        const char *name = e->check->line->actor;
        (void)actli_fail(fault_in(e, term), ACTL_ERROR_NOT_FOUND, "there is no actor named '%s'",
                         name != NULL ? name : "player");
        return 0;
    }
    float value = 0;
    actl_error *fault = e->faulty_term == NULL ? e->fault : NULL;
    if (actl_condition_evaluate(term, info.moveset, info.controller, &info.body, &value, fault) !=
        ACTL_OK) {
        (void)fault_in(e, term);
    }
    return value;
}

static bool contains_query(const actl_condition *term) {
    bool found = actli_is_query(term);
    for (const actl_condition *child = term->child; child != NULL && !found; child = child->next) {
        found = contains_query(child);
    }
    return found;
}

static float value_of(actli_evaluation *e, const actl_condition *term) {
    if (actli_is_query(term)) {
        float value = 0;
        if (actli_read_query(e, term, &value, e->faulty_term == NULL ? e->fault : NULL) !=
            ACTL_OK) {
            (void)fault_in(e, term);
        }
        return value;
    }
    if (!contains_query(term)) {
        return ask_controller(e, term);
    }
    // The controller gets a copy that has numbers in place of the queries. The copy has room for
    // one argument more than any function takes, so that too many are still an error.
    actl_condition copy = *term;
    actl_condition arguments[4];
    const actl_condition **link = &copy.child;
    for (size_t i = 0; *link != NULL && i < ACTLI_COUNT(arguments); i++) {
        arguments[i] = **link;
        if (contains_query(*link)) {
            arguments[i] = (actl_condition){
                .kind = ACTL_CONDITION_NUMBER, .number = value_of(e, *link), .next = (*link)->next};
        }
        *link = &arguments[i];
        link = &arguments[i].next;
    }
    *link = NULL;
    return ask_controller(e, &copy);
}

static bool is_number(const actli_evaluation *e, const actl_condition *term) {
    actl_actor_info info;
    if (term->kind == ACTL_CONDITION_NAME) {
        return actl_stage_actor(e->stage, e->check->actor, &info) == ACTL_OK &&
               actl_find_fact(info.moveset, term->name) < 0;
    }
    return term->kind == ACTL_CONDITION_NUMBER || is_call(term, "held_ticks") ||
           is_call(term, "steer") ||
           (term->kind == ACTL_CONDITION_CALL && actli_find_function(term->name) >= 0);
}

static bool truth_of(actli_evaluation *e, const actl_condition *term) {
    const float value = value_of(e, term);
    if (is_number(e, term)) {
        (void)actli_fail(fault_in(e, term), ACTL_ERROR_FORMAT,
                         "this is a number, not a condition: compare it, as in 'health > 0'");
    }
    return value != 0;
}

static void describe_value(const actli_evaluation *e, const actl_condition *term,
                           const char *value) {
    if (e->values->size > 0) {
        actli_append(e->values, ", ", strlen(", "));
    }
    actli_append(e->values, e->check->line->text + term->offset, term->length);
    actli_append(e->values, " is ", strlen(" is "));
    actli_append(e->values, value, strlen(value));
}

/// A comparison is described by its sides, and any other term by its truth.
static void describe_term(actli_evaluation *e, const actl_condition *term, bool holds) {
    if (!is_comparison(term)) {
        describe_value(e, term, holds ? "true" : "false");
        return;
    }
    for (const actl_condition *side = term->child; side != NULL; side = side->next) {
        char number[ACTLI_NUMBER_SIZE];
        if (side->kind != ACTL_CONDITION_NUMBER) {
            describe_value(e, side, actli_format_float(value_of(e, side), number));
        }
    }
}

static bool is_named(const char *text, const char *name) {
    return text != NULL && strcmp(text, name) == 0;
}

/// An item, a phase and a line of dialogue are in an event's `detail`, and any other name in
/// `name`.
static bool has_name(const actl_event *event, const char *name) {
    const bool by_detail = event->type == ACTL_EVENT_GIVE || event->type == ACTL_EVENT_PHASE ||
                           event->type == ACTL_EVENT_SAY;
    return is_named(event->name, name) || (by_detail && is_named(event->detail, name));
}

static bool is_object_name(const actl_stage *stage, actli_suggestion *wanted) {
    const actl_level *level = actl_stage_level(stage);
    size_t added = 0;
    bool found = actl_stage_find_object(stage, wanted->word, &added) == ACTL_OK;
    for (size_t r = 0; !found && r < actl_level_room_count(level); r++) {
        const actl_level *room = actl_level_room_at(level, r);
        for (size_t i = 0; !found && actl_level_object_at(room, i) != NULL; i++) {
            actli_suggest(wanted, actl_level_object_at(room, i)->name);
            found = strcmp(actl_level_object_at(room, i)->name, wanted->word) == 0;
        }
    }
    return found;
}

/// A misspelt name would make `!seen(...)` hold for ever, so those that can be known are checked.
static void check_event_name(actli_evaluation *e, actl_event_type type,
                             const actl_condition *name) {
    actli_suggestion suggestion = {.word = name->name, .length = strlen(name->name)};
    actl_actor_info info;
    const bool is_about_an_object =
        type == ACTL_EVENT_BREAK || (type >= ACTL_EVENT_PICKUP && type <= ACTL_EVENT_TRIGGER_EXIT);
    const char *missing = NULL;
    if ((type == ACTL_EVENT_ENTER || type == ACTL_EVENT_EXIT) &&
        actl_stage_actor(e->stage, e->check->actor, &info) == ACTL_OK &&
        actl_find_action(info.moveset, name->name) < 0) {
        const actl_moveset_desc *moveset = actl_moveset_describe(info.moveset);
        for (size_t i = 0; i < moveset->action_count; i++) {
            actli_suggest(&suggestion, moveset->actions[i].name);
        }
        missing = "action";
    } else if (is_about_an_object && !is_object_name(e->stage, &suggestion)) {
        missing = "object";
    }
    if (missing != NULL) {
        (void)actli_fail(fault_in(e, name), ACTL_ERROR_NOT_FOUND, "there is no %s named '%s'%s",
                         missing, name->name, actli_suggestion_text(&suggestion));
    }
}

static void update_seen(actli_evaluation *e, const actl_condition *call, uint32_t *seen) {
    const actl_events *events = actl_stage_events(e->stage);
    const actl_condition *name = call->child->next;
    for (uint32_t i = 0; i < events->count && *seen == 0; i++) {
        const actl_event *event = &events->items[i];
        *seen = actl_event_concerns(event, e->check->actor) &&
                is_named(actl_event_type_name(event->type), call->child->name) &&
                (name == NULL || has_name(event, name->name));
    }
    if (*seen == 0 && actl_stage_tick(e->stage) - 1 == e->check->line->last) {
        if (e->check->actor == 0) {
            (void)value_of(e, call); // This says that there is no such actor.
        } else if (name != NULL) {
            check_event_name(e, find_event_type(call->child->name, NULL), name);
        }
    }
}

/// Every term is evaluated, so that each history advances and each unknown name is found.
static bool evaluate(actli_evaluation *e, const actl_condition *node, uint32_t **history) {
    if (is_connective(node)) {
        bool any = false;
        bool all = true;
        for (const actl_condition *child = node->child; child != NULL; child = child->next) {
            const bool holds = evaluate(e, child, history);
            any = any || holds;
            all = all && holds;
        }
        if (node->kind == ACTL_CONDITION_NOT) {
            return !any;
        }
        return node->kind == ACTL_CONDITION_AND ? all : any;
    }
    bool holds = false;
    if (is_call(node, "seen")) {
        uint32_t *seen = (*history)++;
        update_seen(e, node, seen);
        holds = *seen > 0;
    } else if (is_call(node, "within")) {
        uint32_t *ticks_left = (*history)++;
        const bool holds_now = evaluate(e, node->child, history);
        const float ticks = fminf(fmaxf(value_of(e, node->child->next), 0), ACTL_MAX_TICKS);
        if (e->values == NULL) {
            *ticks_left = holds_now ? (uint32_t)ticks + 1 : *ticks_left - (*ticks_left > 0);
        }
        holds = *ticks_left > 0;
    } else {
        holds = truth_of(e, node);
    }
    if (e->values != NULL) {
        describe_term(e, node, holds);
    }
    return holds;
}

bool actli_expectation_holds(actli_evaluation *evaluation) {
    uint32_t *history = evaluation->history;
    return evaluate(evaluation, evaluation->check->condition, &history) &&
           evaluation->faulty_term == NULL;
}
