// Findings in words and as JSON.
#include <string.h>

#include "check.h"

/// The controller's own state in a counterexample.
static const struct {
    label_kind kind;
    const char *key, *words;
} states[] = {
    {LABEL_RUNNING, "running", "running before the tick"},
    {LABEL_FINISHED, "finished", "just finished"},
    {LABEL_WAITING, "waiting", "done, and waiting for its condition to lapse"},
    {LABEL_COOLING, "cooling", "cooling down"},
    {LABEL_REQUESTED, "requested", "requested"},
};

static bool is_fact(const clue *line) {
    return line->kind == LABEL_FACT || line->kind == LABEL_DERIVED;
}

/// Appends words to a message as "a, b and c", each inside `quote`.
static void append_list(char *message, size_t size, const char *const *words, size_t count,
                        const char *quote, const char *conjunction) {
    enum { MOST_NAMED = 8 };
    size_t used = strlen(message);
    for (size_t i = 0; i < count && i < MOST_NAMED && used < size; i++) {
        const char *joint = i + 1 < count ? "," : conjunction;
        used += (size_t)snprintf(message + used, size - used, "%s %s%s%s", i ? joint : "", quote,
                                 words[i], quote);
    }
    if (count > MOST_NAMED && used < size) {
        (void)snprintf(message + used, size - used, "%s %zu more", conjunction, count - MOST_NAMED);
    }
}

static void describe_masked(const finding *found, char *message, size_t size) {
    (void)snprintf(message, size, "action '%s' is shadowed by", found->name);
    append_list(message, size, found->actions.items, found->actions.count, "'", " and");
    (void)snprintf(message + strlen(message), size - strlen(message), ", and wins only when");
    append_list(message, size, found->cases.items, found->cases.count, "", " or");
    (void)snprintf(message + strlen(message), size - strlen(message),
                   "; give it a higher priority, or name that case in its 'when'");
}

static void describe_dead(const finding *found, char *message, size_t size) {
    if (found->cause == DEAD_BY_SHADOW) {
        (void)snprintf(message, size, "action '%s' can never win: it is shadowed by", found->name);
        append_list(message, size, found->actions.items, found->actions.count, "'", " and");
    } else if (found->cause == DEAD_BY_COST) {
        (void)snprintf(message, size, "action '%s' can never win: it can never pay its cost",
                       found->name);
    } else {
        (void)snprintf(message, size, "action '%s' can never win: its 'when' can never hold: %s",
                       found->name, found->condition);
    }
}

static void describe(const finding *found, char *message, size_t size) {
    switch (found->kind) {
    case FINDING_DEAD:
        describe_dead(found, message, size);
        break;
    case FINDING_IMPOSSIBLE:
        (void)snprintf(message, size, "the '%s' of '%s' can never hold: %s", found->field,
                       found->name, found->condition);
        break;
    case FINDING_UNSET_TAG:
        (void)snprintf(message, size, "tag '%s' is read, but no action has it", found->name);
        break;
    case FINDING_NEVER:
        (void)snprintf(message, size, "the rule can be broken: never %s", found->condition);
        break;
    case FINDING_MASKED:
        describe_masked(found, message, size);
        break;
    case FINDING_UNDECIDED:
        (void)snprintf(message, size, "the solver reached its limit before deciding on '%s'",
                       found->name);
        break;
    }
}

static void print_facts(const finding *found, bool value) {
    const char *joint = value ? "  true: " : "  false: ";
    for (size_t i = 0; i < found->clues.count; i++) {
        const clue *line = &found->clues.items[i];
        if (is_fact(line) && line->decisive && line->value == value) {
            (void)fputs(joint, stdout);
            tool_print_text(stdout, line->label);
            joint = ", ";
        }
    }
    (void)fputs(*joint == ',' ? "\n" : "", stdout);
}

static void print_counterexample(const finding *found) {
    print_facts(found, true);
    print_facts(found, false);
    for (size_t kind = 0; kind < ACTLI_COUNT(states); kind++) {
        for (size_t i = 0; i < found->clues.count; i++) {
            if (found->clues.items[i].kind == states[kind].kind) {
                printf("  %s: %s\n", states[kind].words, found->clues.items[i].label);
            }
        }
    }
    for (size_t i = 0; i < found->actions.count; i++) {
        printf("  wins: %s\n", found->actions.items[i]);
    }
}

actl_error check_describe_finding(const finding *found, const char *moveset, actl_error place) {
    const size_t used = (size_t)snprintf(place.message, sizeof place.message, "%.128s: ", moveset);
    describe(found, place.message + used, sizeof place.message - used);
    place.warning = found->kind == FINDING_MASKED;
    return place;
}

void check_print_finding(const finding *found, const char *moveset, actl_error place) {
    place = check_describe_finding(found, moveset, place);
    char text[sizeof place * 2];
    actl_error_format(&place, text, sizeof text);
    puts(text);
    if (found->kind == FINDING_NEVER) {
        print_counterexample(found);
    }
}

static void print_member(const char *key, const char *text) {
    printf(",\"%s\":", key);
    tool_json_string(stdout, text);
}

static void print_actions_json(const finding *found, const char *key) {
    printf(",\"%s\":[", key);
    for (size_t i = 0; i < found->actions.count; i++) {
        (void)fputs(i ? "," : "", stdout);
        tool_json_string(stdout, found->actions.items[i]);
    }
    putchar(']');
}

static void print_counterexample_json(const finding *found) {
    const char *joint = "";
    printf(",\"facts\":{");
    for (size_t i = 0; i < found->clues.count; i++) {
        const clue *line = &found->clues.items[i];
        if (is_fact(line)) {
            (void)fputs(joint, stdout);
            tool_json_string(stdout, line->label);
            (void)fputs(line->value ? ":true" : ":false", stdout);
            joint = ",";
        }
    }
    printf("},\"decisive\":[");
    joint = "";
    for (size_t i = 0; i < found->clues.count; i++) {
        if (is_fact(&found->clues.items[i]) && found->clues.items[i].decisive) {
            (void)fputs(joint, stdout);
            tool_json_string(stdout, found->clues.items[i].label);
            joint = ",";
        }
    }
    putchar(']');
    for (size_t kind = 0; kind < ACTLI_COUNT(states); kind++) {
        printf(",\"%s\":[", states[kind].key);
        joint = "";
        for (size_t i = 0; i < found->clues.count; i++) {
            if (found->clues.items[i].kind == states[kind].kind) {
                (void)fputs(joint, stdout);
                tool_json_string(stdout, found->clues.items[i].label);
                joint = ",";
            }
        }
        putchar(']');
    }
    print_actions_json(found, "winners");
}

void check_print_finding_json(const finding *found, const char *moveset, actl_error place) {
    static const char *const kinds[] = {"dead", "impossible", "unset_tag", "never", "undecided"};
    static const char *const causes[] = {"condition", "cost", "shadowed"};
    printf("{\"kind\":\"%s\"", kinds[found->kind]);
    if (found->kind == FINDING_DEAD) {
        print_member("action", found->name);
        print_member("cause", causes[found->cause]);
        print_actions_json(found, "shadowed_by");
    } else if (found->kind == FINDING_NEVER) {
        print_member("rule", found->condition);
        print_counterexample_json(found);
    } else {
        print_member(found->kind == FINDING_UNSET_TAG ? "tag" : "name", found->name);
    }
    if (found->kind == FINDING_IMPOSSIBLE) {
        print_member("field", found->field);
        print_member("condition", found->condition);
    }
    print_member("moveset", moveset);
    print_member("file", place.file);
    describe(found, place.message, sizeof place.message);
    print_member("message", place.message);
    printf(",\"line\":%ld,\"column\":%ld}", (long)place.line, (long)place.column);
}
