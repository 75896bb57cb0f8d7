// A character on an endless flat floor at y = 0, for tests that need no mover.
#ifndef TESTS_RIG_H
#define TESTS_RIG_H

#include <actionctl/actionctl.h>
#include <criterion/criterion.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define LIST(field, count, array) .field = (array), .count = COUNT(array)

enum { RIG_EVENTS = 512 };

typedef struct rig {
    actl_moveset *moveset;
    actl_controller *controller;
    actl_pad pad;
    actl_body body;
    actl_output out;
    float floor;
    float highest;
    void *user;
    actl_event items[RIG_EVENTS];
    actl_events events; ///< Of all ticks so far.
} rig;

/// The one rig of a test's process, which is freed when the process ends or the next one is made.
/// `changes` extends `stock` unless that is NULL.
rig *rig_make(const char *stock, actl_moveset_desc changes);
void rig_free(void);

void rig_step_with(rig *player, const actl_intent *intent);

/// Steps with what the pad holds.
void rig_step(rig *player, int ticks);
void rig_tap(rig *player, actl_button button);
void rig_request(rig *player, const char *signal);
void rig_set(rig *player, const char *fact, bool value);
const char *rig_action(const rig *player);
int rig_count(const rig *player, actl_event_type type, const char *name);

/// The last event of the type and name, which there must be.
const actl_event *rig_last(const rig *player, actl_event_type type, const char *name);

#endif
