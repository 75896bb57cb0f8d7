// The terms of an expectation that read the stage and not the controller: a scenario's flags and
// items, and the state of a game's systems.
#include <actionctl/stage_script.h>
#include <string.h>

#include "actli_names.h"
#include "expectations.h"

typedef struct query {
    const actl_stage *stage;
    actl_actor actor;
    const char *first, *second; ///< Its arguments.
    bool checks_spelling;
    actl_error *error;
} query;

/// Offers each text of a term to `suggestion`, and returns whether one is its word.
static bool mentions(const actl_term *term, actli_suggestion *suggestion) {
    bool found = term->text != NULL && strcmp(term->text, suggestion->word) == 0;
    if (term->text != NULL) {
        actli_suggest(suggestion, term->text);
    }
    for (uint32_t i = 0; term->call != NULL && i < term->count && !found; i++) {
        found = mentions(&term->arguments[i], suggestion);
    }
    return found;
}

/// A game may set a flag or give an item in C, so only a name close to a scenario's is refused.
static actl_result check_spelling(const query *q, const char *what, const char *name) {
    actli_suggestion suggestion = {.word = name, .length = strlen(name)};
    const actl_scenario *scenario;
    for (size_t i = 0; (scenario = actl_script_scenario_at(actl_stage_script(q->stage), i)); i++) {
        if (mentions(&scenario->body, &suggestion)) {
            return ACTL_OK;
        }
    }
    if (!actli_is_near_miss(&suggestion)) {
        return ACTL_OK;
    }
    return actli_fail(q->error, ACTL_ERROR_NOT_FOUND, "no scenario has the %s '%s'%s", what, name,
                      actli_suggestion_text(&suggestion));
}

static actl_result read_story(const query *q, const char *owner, const char *name, float *value) {
    const char *what = owner != NULL ? "item" : "flag";
    const actl_runner *runner = actl_stage_runner(q->stage);
    if (runner == NULL) {
        return actli_fail(q->error, ACTL_ERROR_NOT_FOUND,
                          "the run has no scenarios, and so no %s '%s'", what, name);
    }
    *value = actl_runner_get(runner, owner, name);
    return *value == 0 && q->checks_spelling ? check_spelling(q, what, name) : ACTL_OK;
}

static actl_result read_flag(const query *q, float *value) {
    return read_story(q, NULL, q->first, value);
}

static actl_result read_item(const query *q, float *value) {
    const actl_result result = read_story(q, q->first, q->second, value);
    if (result == ACTL_OK && *value == 0 && actl_stage_find(q->stage, q->first) == 0) {
        return actli_fail(q->error, ACTL_ERROR_NOT_FOUND, "there is no actor named '%s'", q->first);
    }
    return result;
}

static actl_result read_field(const query *q, const actl_field *field, const uint8_t *record,
                              float *value) {
    const void *place = record + field->offset;
    const actl_field_type type = field->type;
    if ((type == ACTL_FIELD_BOOL || type == ACTL_FIELD_UINT8) && field->size == sizeof(uint8_t)) {
        *value = *(const uint8_t *)place;
    } else if (type == ACTL_FIELD_INT32 && field->size == sizeof(int32_t)) {
        *value = (float)*(const int32_t *)place;
    } else if (type == ACTL_FIELD_UINT32 && field->size == sizeof(uint32_t)) {
        *value = (float)*(const uint32_t *)place;
    } else if (type == ACTL_FIELD_UINT64 && field->size == sizeof(uint64_t)) {
        *value = (float)*(const uint64_t *)place;
    } else if (type == ACTL_FIELD_FLOAT && field->size == sizeof(float)) {
        *value = *(const float *)place;
    } else {
        return actli_fail(q->error, ACTL_ERROR_FORMAT, "the field '%s' is not one number or bool",
                          field->name);
    }
    return ACTL_OK;
}

static const actl_field *find_field(const actl_state_desc *state, actli_suggestion *name) {
    for (size_t i = 0; i < state->field_count; i++) {
        if (strcmp(state->fields[i].name, name->word) == 0) {
            return &state->fields[i];
        }
        actli_suggest(name, state->fields[i].name);
    }
    return NULL;
}

/// Reads the actor's field of that name, or else the stage's.
static actl_result read_system(const query *q, const actl_system_desc *system, float *value) {
    actli_suggestion name = {.word = q->second, .length = strlen(q->second)};
    const actl_field *own = find_field(&system->actor_state, &name);
    const actl_field *field = own != NULL ? own : find_field(&system->state, &name);
    if (field == NULL) {
        return actli_fail(q->error, ACTL_ERROR_NOT_FOUND, "the system '%s' has no field '%s'%s",
                          q->first, q->second, actli_suggestion_text(&name));
    }
    const uint8_t *record = own != NULL ? actl_stage_actor_state(q->stage, q->first, q->actor)
                                        : actl_stage_state(q->stage, q->first);
    if (record == NULL) {
        return actli_fail(q->error, ACTL_ERROR_NOT_FOUND,
                          "the field '%s' is an actor's, and this line's actor is not there",
                          q->second);
    }
    return read_field(q, field, record, value);
}

static actl_result read_state(const query *q, float *value) {
    actli_suggestion name = {.word = q->first, .length = strlen(q->first)};
    for (size_t i = 0; i < q->stage->system_count; i++) {
        const actl_system_desc *system = &q->stage->systems[i].hooks;
        if (system->name != NULL && strcmp(system->name, q->first) == 0) {
            return read_system(q, system, value);
        }
        if (system->name != NULL) {
            actli_suggest(&name, system->name);
        }
    }
    return actli_fail(q->error, ACTL_ERROR_NOT_FOUND, "there is no system named '%s'%s", q->first,
                      name.best != NULL ? actli_suggestion_text(&name)
                                        : "; --game loads a game's own");
}

static const struct query_kind {
    const char *name, *usage;
    bool has_second;
    actl_result (*read)(const query *q, float *value);
} kinds[] = {
    {"flag", "flag(\"door_open\")", false, read_flag},
    {"has", "has(\"player\", \"key\")", true, read_item},
    {"state", "state(\"shop\", \"coins\")", true, read_state},
};

static const struct query_kind *kind_of(const actl_condition *term) {
    for (size_t i = 0; term->kind == ACTL_CONDITION_CALL && i < ACTLI_COUNT(kinds); i++) {
        if (strcmp(kinds[i].name, term->name) == 0) {
            return &kinds[i];
        }
    }
    return NULL;
}

bool actli_is_query(const actl_condition *term) {
    return kind_of(term) != NULL;
}

static const char *name_in(const actl_condition *argument) {
    return argument != NULL && argument->kind == ACTL_CONDITION_NAME ? argument->name : NULL;
}

actl_result actli_read_query(const actli_evaluation *e, const actl_condition *term, float *value,
                             actl_error *error) {
    const struct query_kind *kind = kind_of(term);
    ACTLI_ASSERT(kind != NULL);
    const actl_condition *second = term->child != NULL ? term->child->next : NULL;
    const query q = {.stage = e->stage,
                     .actor = e->check->actor,
                     .first = name_in(term->child),
                     .second = name_in(second),
                     .checks_spelling = actl_stage_tick(e->stage) - 1 == e->check->line->first,
                     .error = error};
    const bool well_formed =
        q.first != NULL &&
        (kind->has_second ? q.second != NULL && second->next == NULL : second == NULL);
    if (!well_formed) {
        return actli_fail(error, ACTL_ERROR_FORMAT, "'%s' is written as in %s", kind->name,
                          kind->usage);
    }
    return kind->read(&q, value);
}
