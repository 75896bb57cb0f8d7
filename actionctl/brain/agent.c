// The interpreter. An agent's `state` is the index of its state plus one, or 0 before it starts.
#include "brain/compiled.h"

typedef struct agent_run {
    const actl_brain *brain;
    actl_agent *agent;
    void *user;
} agent_run;

static actl_brain_call describe(const agent_run *run, const brain_name *name) {
    return (actl_brain_call){.name = name->text,
                             .argument = name->argument,
                             .agent = run->agent,
                             .user = run->user,
                             .data = name->binding.data,
                             .number = name->number,
                             .line = name->line,
                             .actor = run->agent->actor};
}

static bool holds(int32_t atom, void *context) {
    const agent_run *run = context;
    const brain_name *name = &run->brain->names[BRAIN_ATOM].all.items[atom];
    const actl_brain_call call = describe(run, name);
    return name->binding.atom && name->binding.atom(&call);
}

static void call_methods(const agent_run *run, brain_calls calls) {
    for (size_t i = 0; i < calls.count; i++) {
        const int32_t method = run->brain->calls.items[calls.first + i];
        const brain_name *name = &run->brain->names[BRAIN_METHOD].all.items[method];
        if (name->binding.method) {
            const actl_brain_call call = describe(run, name);
            name->binding.method(&call);
        }
    }
}

static void enter(const agent_run *run, int32_t state) {
    run->agent->state = (uint32_t)state + 1;
    run->agent->ticks = 0;
    call_methods(run, run->brain->states[state].methods[BRAIN_BEFORE]);
}

static const brain_transition *first_that_holds(agent_run *run, const brain_state *state) {
    for (size_t i = 0; i < state->transition_count; i++) {
        const brain_transition *transition =
            &run->brain->transitions.items[state->first_transition + i];
        if (actli_run(run->brain->branches, transition->condition, holds, run)) {
            return transition;
        }
    }
    return NULL;
}

static bool belongs(const actl_brain *brain, const actl_agent *agent) {
    return brain && agent && agent->state <= brain->names[BRAIN_STATE].all.count &&
           (agent->state == 0 || brain->states[agent->state - 1].at);
}

static actl_result check(const actl_brain *brain, const actl_agent *agent) {
    if (!belongs(brain, agent)) {
        return ACTL_ERROR_ARGUMENT;
    }
    return agent->busy ? ACTL_ERROR_BUSY : ACTL_OK;
}

actl_result actl_agent_step(const actl_brain *brain, actl_agent *agent, void *user) {
    const actl_result result = check(brain, agent);
    if (result != ACTL_OK) {
        return result;
    }
    agent_run run = {brain, agent, user};
    agent->busy = 1;
    if (agent->state == 0) {
        enter(&run, brain->initial);
    } else if (agent->ticks < UINT32_MAX) {
        agent->ticks++;
    }
    const brain_state *state = &brain->states[agent->state - 1];
    const brain_transition *taken = first_that_holds(&run, state);
    if (taken && &brain->states[taken->target] != state) {
        call_methods(&run, state->methods[BRAIN_AFTER]);
        call_methods(&run, taken->methods);
        enter(&run, taken->target);
    } else {
        if (taken) {
            call_methods(&run, taken->methods);
        }
        call_methods(&run, state->methods[BRAIN_IN_PROCESS]);
    }
    agent->busy = 0;
    return ACTL_OK;
}

actl_result actl_agent_stop(const actl_brain *brain, actl_agent *agent, void *user) {
    const actl_result result = check(brain, agent);
    if (result == ACTL_OK && agent->state != 0) {
        agent->busy = 1;
        call_methods(&(agent_run){brain, agent, user},
                     brain->states[agent->state - 1].methods[BRAIN_AFTER]);
        *agent = (actl_agent){.actor = agent->actor};
    }
    return result;
}

actl_result actl_agent_reload(const actl_brain *from, const actl_brain *to, actl_agent *agent,
                              void *user) {
    const actl_result result = to ? check(from, agent) : ACTL_ERROR_ARGUMENT;
    if (result != ACTL_OK || agent->state == 0 ||
        actl_agent_restore(to, agent, actl_agent_state(from, agent), agent->ticks) == ACTL_OK) {
        return result;
    }
    return actl_agent_stop(from, agent, user);
}

const char *actl_agent_state(const actl_brain *brain, const actl_agent *agent) {
    return belongs(brain, agent) && agent->state != 0
               ? brain->names[BRAIN_STATE].all.items[agent->state - 1].text
               : NULL;
}

actl_result actl_agent_restore(const actl_brain *brain, actl_agent *agent, const char *state,
                               uint32_t ticks) {
    if (!brain || !agent || !state) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (agent->busy) {
        return ACTL_ERROR_BUSY;
    }
    const int32_t index = actli_brain_find(brain, BRAIN_STATE, state);
    if (index < 0 || !brain->states[index].at) {
        return ACTL_ERROR_NOT_FOUND;
    }
    *agent = (actl_agent){.state = (uint32_t)index + 1, .ticks = ticks, .actor = agent->actor};
    return ACTL_OK;
}
