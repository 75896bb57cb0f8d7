// The library's controller, driven by a model, with callbacks that record what they are told.
#ifndef TESTS_SUBJECT_H
#define TESTS_SUBJECT_H

#include "reference.h"

enum { MAX_EVENTS = 64, MAX_CONTROLLER_BYTES = 1024 };

typedef struct subject {
    const model *rules;
    const actl_moveset *moveset;
    _Alignas(8) unsigned char memory[MAX_CONTROLLER_BYTES];
    bool disabled[MAX_ACTIONS];
    int requests_made;

    // Of the last tick.
    const tick_model *tick;
    actl_body body;
    actl_input input;
    actl_event items[MAX_EVENTS];
    actl_events events;
    journal calls;
    bool saw_state, state_changed;
    unsigned char first_state[sizeof(actl_state)];
} subject;

actl_moveset *subject_moveset(const model *rules);
void subject_start(subject *tested, const model *rules, const actl_moveset *moveset);

static inline actl_controller *controller_of(subject *tested) {
    return (actl_controller *)tested->memory;
}

/// Does all that comes before the step, and fills `input`.
void subject_prepare(subject *tested, const tick_model *tick);

/// Notes whether the ActionState is still the one that the tick's first callback saw.
void subject_see_state(subject *tested, const actl_state *state);

#endif
