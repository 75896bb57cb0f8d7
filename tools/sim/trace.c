#include "trace.h"

#include <actionctl/rooms.h>
#include <actionctl/save.h>
#include <actionctl/stage_brains.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "actli_base.h"

/// What a type of event calls its fields in the trace. One with no name is left out.
typedef struct event_fields {
    const char *name, *detail, *value;
    bool reason;
} event_fields;

static event_fields fields_of(actl_event_type type) {
    switch (type) {
    case ACTL_EVENT_ENTER:
        return (event_fields){.name = "action"};
    case ACTL_EVENT_EXIT:
        return (event_fields){.name = "action", .reason = true};
    case ACTL_EVENT_REJECT:
        return (event_fields){.name = "action", .detail = "detail", .reason = true};
    case ACTL_EVENT_PHASE:
        return (event_fields){.name = "action", .detail = "phase", .value = "index"};
    case ACTL_EVENT_LAND:
        return (event_fields){.value = "speed"};
    case ACTL_EVENT_DEATH:
        return (event_fields){.name = "cause"};
    case ACTL_EVENT_HIT:
    case ACTL_EVENT_BLOCK:
        return (event_fields){.value = "damage"};
    case ACTL_EVENT_SAY:
        return (event_fields){.name = "actor", .detail = "text"};
    case ACTL_EVENT_GIVE:
        return (event_fields){.name = "actor", .detail = "item"};
    case ACTL_EVENT_SCENARIO_END:
        return (event_fields){.name = "name", .detail = "queue", .reason = true};
    case ACTL_EVENT_WARNING:
        return (event_fields){.name = "name", .detail = "detail"};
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

static void print_events(FILE *file, const actl_events *events, actl_actor actor) {
    const char *separator = "";
    (void)fputs(",\"events\":[", file);
    for (uint32_t i = 0; i < events->count; i++) {
        const actl_event *event = &events->items[i];
        const event_fields fields = fields_of(event->type);
        if (!actl_event_concerns(event, actor)) {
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

static void print_actor(FILE *file, const actl_actor_info *actor) {
    const actl_body *body = &actor->body;
    print_number(file, "x", body->position.x);
    print_number(file, "y", body->position.y);
    print_number(file, "vx", body->velocity.x);
    print_number(file, "vy", body->velocity.y);
    print_bool(file, "on_ground", body->on_ground);
    print_number(file, "on_wall", body->on_wall);
    print_bool(file, "on_ceiling", body->on_ceiling);
    (void)fputs(",\"action\":", file);
    tool_json_string(file, actl_get_active(actor->moveset, actor->controller, 0).name);
}

/// A fact is true or false. A name that the actor's moveset no longer has is null.
static void print_watched(FILE *file, const trace *out, const actl_actor_info *actor) {
    for (size_t i = 0; i < out->watched_count; i++) {
        const char *name = out->watched[i]->name;
        (void)fputs(i == 0 ? ",\"watch\":{" : ",", file);
        tool_json_string(file, name);
        (void)fputc(':', file);
        float value = 0;
        if (actl_condition_evaluate(out->watched[i], actor->moveset, actor->controller,
                                    &actor->body, &value, NULL) != ACTL_OK ||
            !isfinite(value)) {
            (void)fputs("null", file);
        } else if (actl_find_number(actor->moveset, name) < 0 &&
                   actl_find_fact(actor->moveset, name) >= 0) {
            (void)fputs(value != 0 ? "true" : "false", file);
        } else {
            tool_json_number(file, value);
        }
    }
    (void)fputs(out->watched_count > 0 ? "}" : "", file);
}

void trace_print(FILE *file, const trace *out, const actl_stage *stage) {
    (void)fprintf(file, "{\"tick\":%" PRIu32, actl_stage_tick(stage) - 1);
    print_text(file, "level", actl_level_room_name(actl_stage_level(stage)));
    actl_actor_info info;
    if (actl_stage_actor(stage, out->actor, &info) == ACTL_OK) {
        print_actor(file, &info);
        print_text(file, "brain", actl_stage_brain_state(stage, out->actor));
        print_watched(file, out, &info);
    }
    print_events(file, actl_stage_events(stage), out->actor);
    (void)fprintf(file, ",\"hash\":\"%016" PRIx64 "\"}\n", actl_stage_hash(stage));
}

static int add_watched(trace *out, const char *text, size_t length) {
    char name[256];
    (void)snprintf(name, sizeof name, "%.*s", (int)length, text);
    if (out->watched_count == MAX_WATCHED) {
        return tool_usage(&sim_command, "--watch takes at most %d names", MAX_WATCHED);
    }
    actl_condition *parsed = actl_condition_parse(name, NULL, NULL);
    out->watched[out->watched_count++] = parsed;
    if (parsed == NULL || parsed->kind != ACTL_CONDITION_NAME) {
        return tool_usage(&sim_command, "--watch needs names, such as health,stamina, not '%s'",
                          name);
    }
    return TOOL_OK;
}

int trace_open(trace *out, const actl_stage *stage, const char *actor, const char *watch) {
    out->actor_name = actor != NULL ? actor : "player";
    int status = TOOL_OK;
    while (status == TOOL_OK && watch != NULL) {
        const size_t length = strcspn(watch, ",");
        status = add_watched(out, watch, length);
        watch = watch[length] == ',' ? watch + length + 1 : NULL;
    }
    return status == TOOL_OK ? trace_follow(out, stage) : status;
}

void trace_close(trace *out) {
    for (size_t i = 0; i < out->watched_count; i++) {
        actl_condition_destroy(out->watched[i]);
    }
}

int trace_follow(trace *out, const actl_stage *stage) {
    actl_actor_info info;
    if (actl_stage_actor(stage, out->actor, &info) == ACTL_OK) {
        return TOOL_OK;
    }
    const actl_actor found = actl_stage_find(stage, out->actor_name);
    if (actl_stage_actor(stage, found, &info) != ACTL_OK) {
        return TOOL_OK;
    }
    out->actor = found;
    for (size_t i = 0; i < out->watched_count; i++) {
        actl_error error;
        float value = 0;
        if (actl_condition_evaluate(out->watched[i], info.moveset, info.controller, &info.body,
                                    &value, &error) != ACTL_OK) {
            return tool_fail(NULL, "--watch: %s", error.message);
        }
    }
    return TOOL_OK;
}

int trace_check_actor(const trace *out, const actl_stage *stage) {
    if (out->actor != 0) {
        return TOOL_OK;
    }
    actli_suggestion suggestion = {.word = out->actor_name, .length = strlen(out->actor_name)};
    actl_actor_info info;
    for (actl_actor actor = actl_stage_next(stage, 0);
         actl_stage_actor(stage, actor, &info) == ACTL_OK; actor = actl_stage_next(stage, actor)) {
        actli_suggest(&suggestion, info.name);
    }
    return tool_fail(NULL, "--actor: the run has no actor named '%s'%s", out->actor_name,
                     actli_suggestion_text(&suggestion));
}
