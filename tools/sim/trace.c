#include "trace.h"

#include <actionctl/save.h>
#include <inttypes.h>

/// What a type of event calls its fields in the trace. One with no name is left out.
typedef struct event_fields {
    const char *name, *detail, *value;
    bool reason;
    bool for_any_actor; ///< It is shown whichever actor it is about.
} event_fields;

static event_fields fields_of(actl_event_type type) {
    switch (type) {
    case ACTL_EVENT_ENTER:
        return (event_fields){.name = "action"};
    case ACTL_EVENT_EXIT:
        return (event_fields){.name = "action", .reason = true};
    case ACTL_EVENT_REJECT:
        return (event_fields){.name = "action", .detail = "detail", .reason = true};
    case ACTL_EVENT_LAND:
        return (event_fields){.value = "speed"};
    case ACTL_EVENT_DEATH:
        return (event_fields){.name = "cause"};
    case ACTL_EVENT_HIT:
        return (event_fields){.value = "damage"};
    case ACTL_EVENT_SAY:
        return (event_fields){.name = "actor", .detail = "text", .for_any_actor = true};
    case ACTL_EVENT_GIVE:
        return (event_fields){.name = "actor", .detail = "item", .for_any_actor = true};
    case ACTL_EVENT_SCENARIO_END:
        return (event_fields){.name = "name", .reason = true, .for_any_actor = true};
    case ACTL_EVENT_WARNING:
        return (event_fields){.name = "name", .detail = "detail", .for_any_actor = true};
    default:
        return (event_fields){.name = "name"};
    }
}

static void print_text(FILE *file, const char *key, const char *text) {
    if (key != NULL && text != NULL) {
        (void)fprintf(file, ",\"%s\":", key);
        tool_json_string(file, text);
    }
}

static void print_number(FILE *file, const char *key, float value) {
    if (key != NULL) {
        (void)fprintf(file, ",\"%s\":", key);
        tool_json_number(file, value);
    }
}

static void print_bool(FILE *file, const char *key, bool value) {
    (void)fprintf(file, ",\"%s\":%s", key, value ? "true" : "false");
}

static void print_events(FILE *file, const actl_events *events, actl_actor player) {
    const char *separator = "";
    (void)fputs(",\"events\":[", file);
    for (uint32_t i = 0; i < events->count; i++) {
        const actl_event *event = &events->items[i];
        const event_fields fields = fields_of(event->type);
        if (!fields.for_any_actor && event->actor != 0 && event->actor != player) {
            continue;
        }
        (void)fprintf(file, "%s{\"type\":\"%s\"", separator, actl_event_type_name(event->type));
        print_text(file, fields.name, event->name);
        print_text(file, fields.reason ? "reason" : NULL, actl_reason_name(event->reason));
        print_text(file, fields.detail, event->detail);
        print_number(file, fields.value, event->value);
        (void)fputc('}', file);
        separator = ",";
    }
    (void)fputc(']', file);
    if (events->dropped > 0) {
        (void)fprintf(file, ",\"dropped_events\":%" PRIu32, events->dropped);
    }
}

static void print_player(FILE *file, const actl_actor_info *player) {
    const actl_body *body = &player->body;
    print_number(file, "x", body->position.x);
    print_number(file, "y", body->position.y);
    print_number(file, "vx", body->velocity.x);
    print_number(file, "vy", body->velocity.y);
    print_bool(file, "on_ground", body->on_ground);
    print_number(file, "on_wall", body->on_wall);
    print_bool(file, "on_ceiling", body->on_ceiling);
    (void)fputs(",\"action\":", file);
    tool_json_string(file, actl_get_active(player->moveset, player->controller, 0).name);
}

void trace_print(FILE *file, const actl_stage *stage, actl_actor player) {
    (void)fprintf(file, "{\"tick\":%" PRIu32, actl_stage_tick(stage) - 1);
    actl_actor_info info;
    if (actl_stage_actor(stage, player, &info) == ACTL_OK) {
        print_player(file, &info);
    }
    print_events(file, actl_stage_events(stage), player);
    (void)fprintf(file, ",\"hash\":\"%016" PRIx64 "\"}\n", actl_stage_hash(stage));
}
