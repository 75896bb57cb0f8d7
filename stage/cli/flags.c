#include "flags.h"

#include <math.h>
#include <string.h>

typedef enum value_kind { NO_VALUE, TEXT, COUNT, POINT, PARAM, PHYSICS, BODY, SELECTOR } value_kind;

typedef struct flag_rule {
    const char *name;
    value_kind kind;
    bool recorded;
    actl_role role;
} flag_rule;

static const flag_rule rules[] = {
    {.name = "--input", .kind = TEXT},
    {.name = "--ticks", .kind = COUNT},
    {.name = "--save", .kind = TEXT},
    {.name = "--save-at", .kind = COUNT},
    {.name = "--load", .kind = TEXT},
    {.name = "--quiet", .kind = NO_VALUE},
    {.name = "--game", .kind = TEXT}, // It runs code, so no file may ever set it.
    {.name = "--physics", .kind = PHYSICS, .recorded = true},
    {.name = "--body", .kind = BODY, .recorded = true},
    {.name = "--moveset", .kind = TEXT, .recorded = true},
    {.name = "--set", .kind = PARAM, .recorded = true},
    {.name = "--without", .kind = TEXT, .recorded = true},
    {.name = "--spawn", .kind = POINT, .recorded = true},
    {.name = "--level", .kind = TEXT, .recorded = true},
    {.name = "--single-room", .kind = NO_VALUE, .recorded = true},
    {.name = "--script", .kind = TEXT, .recorded = true},
    {.name = "--start", .kind = TEXT, .recorded = true},
    {.name = "--crowd", .kind = COUNT, .recorded = true},
    {.name = "--seed", .kind = COUNT, .recorded = true},
    {"--solid", SELECTOR, true, ACTL_ROLE_SOLID},
    {"--oneway", SELECTOR, true, ACTL_ROLE_ONEWAY},
    {"--ladder", SELECTOR, true, ACTL_ROLE_LADDER},
    {"--hazard", SELECTOR, true, ACTL_ROLE_HAZARD},
    {"--water", SELECTOR, true, ACTL_ROLE_WATER},
    {"--spring", SELECTOR, true, ACTL_ROLE_SPRING},
    {"--pickup", SELECTOR, true, ACTL_ROLE_PICKUP},
    {"--trigger", SELECTOR, true, ACTL_ROLE_TRIGGER},
    {"--checkpoint", SELECTOR, true, ACTL_ROLE_CHECKPOINT},
    {"--goal", SELECTOR, true, ACTL_ROLE_GOAL},
    {"--crate", SELECTOR, true, ACTL_ROLE_CRATE},
    {"--spawn-from", SELECTOR, true, ACTL_ROLE_SPAWN},
    {"--ignore", SELECTOR, true, ACTL_ROLE_NONE},
};

const char *actl_sim_help(void) {
    return "  --input FILE          play an input file or a recording\n"
           "  --ticks N             run ticks 0 to N-1 (default: a recording's length, or 600)\n"
           "  --physics NAME        builtin or box2d (default: box2d if this build has it)\n"
           "  --body NAME           mover (default), or dynamic for a Box2D rigid body\n"
           "  --moveset NAME|FILE   hero (default), basic, precision, or an .actl file\n"
           "  --set PARAM=VALUE     change one of its parameters; may be repeated\n"
           "  --without ACTION,...  switch those actions of the player's off\n"
           "  --spawn X,Y           start the player's feet there, in metres\n"
           "  --level NAME          the room to start in, of an LDtk project or a Tiled world\n"
           "  --single-room         load no other room\n"
           "  --game LIBRARY        run a game's own code from a shared library\n"
           "  --script FILE         load scenarios from an .actl file\n"
           "  --start SCENARIO      start one before tick 0\n"
           "  --save FILE           write a save, after the tick that\n"
           "  --save-at TICK          this names\n"
           "  --load FILE           go on from a save\n"
           "  --crowd N             add N characters that run and jump at random\n"
           "  --seed N              seed every random choice (default: 0)\n"
           "  --quiet               print the last tick only\n"
           "  --solid, --oneway, --ladder, --hazard, --water, --spring, --pickup, --trigger,\n"
           "  --checkpoint, --goal, --crate, --spawn, --ignore SELECTOR\n"
           "                        give part of the map a role: layer:NAME, class:NAME, "
           "name:NAME,\n"
           "                        prop:KEY[=VALUE], gid:A-B or int:VALUE; may be repeated\n";
}

static bool is_named(const char *name, const char *text, size_t length) {
    return strlen(name) == length && memcmp(name, text, length) == 0;
}

static const flag_rule *find_rule(const char *text, size_t length) {
    for (size_t i = 0; i < ACTLI_COUNT(rules); i++) {
        if (is_named(rules[i].name, text, length)) {
            return &rules[i];
        }
    }
    return NULL;
}

bool actli_flag_is_recorded(const char *name) {
    const flag_rule *rule = find_rule(name, strlen(name));
    return rule != NULL && rule->recorded;
}

bool actli_flag_role(const char *name, actl_role *role) {
    const flag_rule *rule = find_rule(name, strlen(name));
    *role = rule != NULL ? rule->role : ACTL_ROLE_NONE;
    return rule != NULL && rule->kind == SELECTOR;
}

static bool is_point(const char *text) {
    actl_vec2 point;
    return actli_parse_point(text, &point) && fabsf(point.x) <= ACTL_MAX_COORDINATE &&
           fabsf(point.y) <= ACTL_MAX_COORDINATE;
}

bool actli_parse_param(const char *text, const char **name, size_t *length, float *value) {
    *name = text + strspn(text, " ");
    *length = strcspn(*name, " =");
    text = *name + *length + strspn(*name + *length, " ");
    return *length > 0 && *text == '=' && actli_parse_value(text + 1, value);
}

/// What the value should have been, or NULL if it is good.
static const char *expected_value(value_kind kind, const char *value) {
    uint32_t count = 0;
    float number = 0;
    const char *name = NULL;
    size_t length = 0;
    switch (kind) {
    case TEXT:
        return value[0] != '\0' ? NULL : "a name";
    case NO_VALUE:
        return value[0] == '\0' ? NULL : "no value";
    case COUNT:
        return actli_parse_count(value, &count) ? NULL : "a whole number from 0 to 2147483647";
    case POINT:
        return is_point(value) ? NULL : "a point such as 3.5,2";
    case PARAM:
        return actli_parse_param(value, &name, &length, &number)
                   ? NULL
                   : "a parameter and a number, such as run_speed=7.5";
    case PHYSICS:
        return strcmp(value, "builtin") == 0 || strcmp(value, "box2d") == 0 ? NULL
                                                                            : "builtin or box2d";
    case BODY:
        return strcmp(value, "mover") == 0 || strcmp(value, "dynamic") == 0 ? NULL
                                                                            : "mover or dynamic";
    default:
        return NULL;
    }
}

static actl_result check_value(const flag_rule *rule, const char *value, actl_error *error) {
    actl_error cause;
    if (rule->kind == SELECTOR && actl_level_check_selector(value, &cause) != ACTL_OK) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "%s: %s", rule->name, cause.message);
    }
    const char *wanted = expected_value(rule->kind, value);
    return wanted == NULL ? ACTL_OK
                          : actli_fail(error, ACTL_ERROR_ARGUMENT, "%s needs %s, not '%s'",
                                       rule->name, wanted, value);
}

actl_result actli_check_recorded_flag(const actl_setting *flag, const char *path,
                                      actl_error *error) {
    const flag_rule *rule = find_rule(flag->name, strlen(flag->name));
    actl_error cause;
    if (rule == NULL || !rule->recorded) {
        (void)actli_fail(&cause, ACTL_ERROR_FORMAT, "a recording cannot set '%s'", flag->name);
    } else if (check_value(rule, flag->value, &cause) == ACTL_OK) {
        return ACTL_OK;
    }
    return actli_fail_at(error, ACTL_ERROR_FORMAT, path, flag->line, 0, "%s", cause.message);
}

typedef struct command_line {
    const actl_sim_desc *desc;
    size_t at; ///< The index of the next argument.
    actli_arena *arena;
    actli_settings *settings;
} command_line;

static bool accepts(const command_line *line, const flag_rule *rule) {
    if (rule == NULL || line->settings == NULL) {
        return false;
    }
    return !line->desc->level_only || rule->kind == SELECTOR || rule->kind == POINT ||
           strcmp(rule->name, "--level") == 0 || strcmp(rule->name, "--game") == 0;
}

static actl_result refuse_unknown(const command_line *line, const char *text, size_t length,
                                  actl_error *error) {
    actli_suggestion suggestion = {.word = text, .length = length};
    for (size_t i = 0; i < line->desc->flag_count; i++) {
        actli_suggest(&suggestion, line->desc->flags[i].name);
    }
    for (size_t i = 0; i < ACTLI_COUNT(rules); i++) {
        actli_suggest(&suggestion, accepts(line, &rules[i]) ? rules[i].name : NULL);
    }
    return actli_fail(error, ACTL_ERROR_ARGUMENT, "there is no flag '%.*s'%s", (int)length, text,
                      actli_suggestion_text(&suggestion));
}

static actl_result keep(const command_line *line, const flag_rule *rule, const char *value,
                        actl_error *error) {
    // --spawn takes a point or a selector, which are kept as two settings.
    if (rule->kind == POINT && (strchr(value, ':') != NULL || line->desc->level_only)) {
        rule = find_rule("--spawn-from", strlen("--spawn-from"));
    }
    const actl_result result = check_value(rule, value, error);
    if (result != ACTL_OK) {
        return result;
    }
    const actl_setting setting = {.name = rule->name,
                                  .value = actli_arena_text(line->arena, value)};
    return setting.value != NULL && ACTLI_APPEND(line->arena, line->settings, setting)
               ? ACTL_OK
               : actli_fail_memory(error);
}

static actl_result read_flag(command_line *line, const char *text, actl_error *error) {
    const size_t length = strcspn(text, "=");
    const actl_flag *own = NULL;
    for (size_t i = 0; i < line->desc->flag_count; i++) {
        own = is_named(line->desc->flags[i].name, text, length) ? &line->desc->flags[i] : own;
    }
    const flag_rule *rule = find_rule(text, length);
    if (own == NULL && !accepts(line, rule)) {
        return refuse_unknown(line, text, length, error);
    }
    const bool takes_value = own != NULL ? own->value != NULL : rule->kind != NO_VALUE;
    const char *value = text[length] == '=' ? text + length + 1 : NULL;
    if (takes_value && value == NULL && line->at < line->desc->argument_count &&
        strncmp(line->desc->arguments[line->at], "--", 2) != 0) {
        value = line->desc->arguments[line->at++];
    }
    if (takes_value != (value != NULL)) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "%.*s %s value", (int)length, text,
                          takes_value ? "needs a" : "takes no");
    }
    if (own == NULL) {
        return keep(line, rule, value != NULL ? value : "", error);
    }
    if (own->value != NULL) {
        *own->value = value;
    }
    if (own->given != NULL) {
        *own->given = true;
    }
    return ACTL_OK;
}

static bool is_complete(const actl_sim_desc *desc) {
    bool complete = (desc->arguments != NULL || desc->argument_count == 0) &&
                    (desc->flags != NULL || desc->flag_count == 0);
    for (size_t i = 0; complete && i < desc->argument_count; i++) {
        complete = desc->arguments[i] != NULL;
    }
    for (size_t i = 0; complete && i < desc->flag_count; i++) {
        complete = desc->flags[i].name != NULL;
    }
    return complete;
}

actl_result actli_read_command_line(const actl_sim_desc *desc, const char **operand,
                                    actli_arena *arena, actli_settings *settings,
                                    actl_error *error) {
    command_line line = {.desc = desc, .arena = arena, .settings = settings};
    if (!is_complete(desc)) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "an argument or a flag's name is NULL");
    }
    bool flags_ended = false;
    size_t operand_count = 0;
    actl_result result = ACTL_OK;
    while (result == ACTL_OK && line.at < desc->argument_count) {
        const char *text = desc->arguments[line.at++];
        if (!flags_ended && strcmp(text, "--") == 0) {
            flags_ended = true;
        } else if (!flags_ended && text[0] == '-' && text[1] != '\0') {
            result = read_flag(&line, text, error);
        } else if (desc->operands != NULL) {
            desc->operands[operand_count++] = text;
        } else if (operand == NULL || operand_count++ > 0) {
            result = actli_fail(error, ACTL_ERROR_ARGUMENT, "unexpected argument '%s'", text);
        } else {
            *operand = text;
        }
    }
    if (desc->operands != NULL) {
        desc->operands[operand_count] = NULL;
    }
    return result;
}

actl_result actl_flags_parse(const char *const *arguments, size_t argument_count,
                             const actl_flag *flags, size_t flag_count, const char **operand,
                             actl_error *error) {
    const actl_sim_desc desc = {.arguments = arguments,
                                .argument_count = argument_count,
                                .flags = flags,
                                .flag_count = flag_count};
    return actli_read_command_line(&desc, operand, NULL, NULL, error);
}
