// Switches actions off by name, to find out what a level allows without them.
#include "runtime/system.h"

#include <actionctl/navigation.h>

static const char separators[] = ", \t";

/// The action that `length` bytes name, or -1 with an error.
static int32_t find_action(const actl_moveset *moveset, const char *name, size_t length,
                           actl_error *error) {
    const actl_moveset_desc *moves = actl_moveset_describe(moveset);
    actli_suggestion suggestion = {.word = name, .length = length};
    for (size_t i = 0; i < moves->action_count; i++) {
        const char *known = moves->actions[i].name;
        if (strlen(known) == length && memcmp(known, name, length) == 0) {
            return (int32_t)i;
        }
        actli_suggest(&suggestion, known);
    }
    actli_fail(error, ACTL_ERROR_NOT_FOUND, "the moveset '%s' has no action '%.*s'%s", moves->name,
               (int)length, name, actli_suggestion_text(&suggestion));
    return -1;
}

static bool is_base(const actl_action_desc *action) {
    return !action->layer || strcmp(action->layer, "base") == 0;
}

static int32_t priority_of(const actl_action_desc *action) {
    return action->priority == ACTL_ZERO ? 0 : action->priority;
}

/// Whether an action is the lowest of the base layer.
static bool is_fallback(const actl_moveset *moveset, int32_t action) {
    const actl_moveset_desc *moves = actl_moveset_describe(moveset);
    for (size_t i = 0; i < moves->action_count; i++) {
        if (is_base(&moves->actions[i]) &&
            priority_of(&moves->actions[i]) < priority_of(&moves->actions[action])) {
            return false;
        }
    }
    return is_base(&moves->actions[action]);
}

actl_result actl_stage_forbid(actl_stage *stage, actl_actor actor, const char *actions,
                              actl_error *error) {
    actl_actor_info info;
    if (!actions || actl_stage_actor(stage, actor, &info) != ACTL_OK) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT,
                          "there is no such actor, or no list of actions");
    }
    bool listed[ACTL_MAX_ACTIONS] = {0};
    for (actions += strspn(actions, separators); *actions; actions += strspn(actions, separators)) {
        const size_t length = strcspn(actions, separators);
        const int32_t action = find_action(info.moveset, actions, length, error);
        if (action < 0) {
            return ACTL_ERROR_NOT_FOUND;
        }
        if (is_fallback(info.moveset, action)) {
            return actli_fail(error, ACTL_ERROR_ARGUMENT,
                              "'%.*s' runs when nothing else does, so it cannot be switched off",
                              (int)length, actions);
        }
        listed[action] = true;
        actions += length;
    }
    for (int32_t action = 0; action < ACTL_MAX_ACTIONS; action++) {
        if (listed[action]) {
            actl_enable(info.moveset, info.controller, action, false);
        }
    }
    return ACTL_OK;
}
