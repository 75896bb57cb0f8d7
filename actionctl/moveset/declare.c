// Completes the lists of parameters, facts and numbers with what behaviours and tags imply, and
// gives each name its id.
#include "moveset/builder.h"

#include <math.h>
#include <string.h>

static const char *const built_in_facts[ACTLI_BUILT_IN_FACTS] = {
    "on_ground",   "on_oneway",    "on_ceiling", "on_wall",      "near_wall",   "at_ledge",
    "cramped",     "in_water",     "on_ladder",  "above_ladder", "has_target",  "hurt",
    "jumping",     "hit",          "launched",   "struck",       "toward_wall", "toward_ledge",
    "facing_wall", "facing_ledge", "reversing"};

const char *const actli_built_in_numbers[ACTLI_CONSTANT] = {
    "x",          "y",      "vx",     "vy",     "water_depth", "height_now",  "speed",
    "fall_speed", "move_x", "move_y", "facing", "hit_side",    "knockback_x", "knockback_y"};

actli_operand_kind actli_built_in_number(const char *name) {
    const int32_t found = ACTLI_FIND(actli_built_in_numbers, ACTLI_CONSTANT, name);
    return found < 0 ? ACTLI_CONSTANT : (actli_operand_kind)found;
}

const actl_param *actli_core_params(size_t *count) {
    static const actl_param params[] = {
        {"width", 0.6F},
        {"height", 1},
        {"gravity", 30},
        {"max_fall", 30},
        {"hurt_ticks", 20},
        // Read by the controller.
        {"dead_zone", 0.2F}, // share: Of a stick's travel, which is ignored.
    };
    *count = ACTLI_COUNT(params);
    return params;
}

int32_t actli_new_bit(actli_builder *builder) {
    if (builder->bit_count == ACTL_MAX_FACT_BITS) {
        actli_over_limit(builder, "fact bits (facts, tags, comparisons and histories)",
                         ACTL_MAX_FACT_BITS);
    }
    return builder->bit_count++;
}

static actl_param *find_param(const actli_builder *builder, const char *name) {
    const int32_t found = actli_param_id(builder, name);
    return found < 0 ? NULL : &builder->params.items[found];
}

static float read_param(actli_builder *builder, actli_place place, const char *name,
                        float fallback) {
    const int32_t found = ACTLI_LOOK_UP(builder, place, "parameter", builder->params, name);
    if (found < 0) {
        return fallback;
    }
    builder->param_notes[found].read = true;
    return builder->params.items[found].value;
}

int32_t actli_duration(actli_builder *builder, actli_place place, int32_t ticks,
                       const char *param) {
    const float value = param ? read_param(builder, place, param, 1) : (float)ticks;
    if (value >= 0 && value <= ACTL_MAX_TICKS && value == floorf(value)) {
        return (int32_t)value;
    }
    char digits[ACTLI_NUMBER_SIZE];
    const char *text = isfinite(value) ? actli_format_float(value, digits) : "it";
    const char *equals = param ? " = " : "";
    actli_build_error(builder, place, param, "%s%s%s is not a whole number of ticks from 0 to %d",
                      param ? param : "", equals, text, ACTL_MAX_TICKS);
    return 1;
}

static void add_params(actli_builder *builder, const actl_param *params, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!find_param(builder, params[i].name)) {
            *(actl_param *)ACTLI_ADD(builder, &builder->params) = params[i];
        }
    }
}

static void add_facts(actli_builder *builder, const char *list, actli_place place, bool tag) {
    for (const char *name; (name = actli_next_name(builder, &list));) {
        const int32_t found = ACTLI_FIND(builder->facts.items, builder->facts.count, name);
        const bool built_in = ACTLI_FIND(built_in_facts, ACTLI_BUILT_IN_FACTS, name) >= 0;
        if (tag && (built_in || (found >= 0 && !builder->facts.items[found].tag))) {
            actli_build_error(builder, place, name, "'%s' is already a fact, so it cannot be a tag",
                              name);
        } else if (!built_in && found < 0 &&
                   actli_check_name(builder, (actli_place){.kind = "fact", .name = name})) {
            if (builder->facts.count >= ACTLI_MAX_ENTRIES) {
                actli_over_limit(builder, "facts", ACTLI_MAX_ENTRIES);
            }
            *(actl_fact_desc *)ACTLI_ADD(builder, &builder->facts) =
                (actl_fact_desc){.name = name, .tag = tag, .transient = !tag};
        }
    }
}

static void add_numbers(actli_builder *builder, const char *list) {
    for (const char *name; (name = actli_next_name(builder, &list));) {
        if (ACTLI_FIND(builder->numbers.items, builder->numbers.count, name) < 0 &&
            ACTLI_FIND(builder->resources.items, builder->resources.count, name) < 0 &&
            actli_check_name(builder, (actli_place){.kind = "number", .name = name})) {
            *(actl_param *)ACTLI_ADD(builder, &builder->numbers) = (actl_param){name, 0};
        }
    }
}

static void add_implied(actli_builder *builder) {
    for (size_t i = 0; i < builder->actions.count; i++) {
        const actl_action_desc *action = &builder->actions.items[i];
        const actli_place place = {.kind = "action", .name = action->name, .field = "tags"};
        add_facts(builder, action->tags, place, true);
        for (size_t j = 0; j < action->phase_count; j++) {
            add_facts(builder, action->phases[j].tags, place, true);
        }
    }
    for (size_t i = 0; i < builder->behaviours.count; i++) {
        const actl_behaviour_desc *behaviour = &builder->behaviours.items[i];
        if (builder->behaviour_is_used[i]) {
            add_params(builder, behaviour->params, behaviour->param_count);
            add_facts(builder, behaviour->facts, (actli_place){.kind = "behaviour"}, false);
            add_numbers(builder, behaviour->numbers);
        }
    }
    size_t count;
    const actl_param *core = actli_core_params(&count);
    add_params(builder, actli_retime_defaults(builder, core, count), count);
}

static void require(actli_builder *builder, const actl_param *param, bool good, const char *rule) {
    if (!good) {
        actli_build_error(builder, (actli_place){.kind = "parameter", .name = param->name}, NULL,
                          "it must be %s", rule);
    }
}

static void read_core_params(actli_builder *builder) {
    const actl_param *width = find_param(builder, "width");
    const actl_param *height = find_param(builder, "height");
    const actl_param *max_fall = find_param(builder, "max_fall");
    const actl_param *dead_zone = find_param(builder, "dead_zone");
    const char *hurt_ticks = find_param(builder, "hurt_ticks")->name;
    require(builder, width, width->value > 0, "more than 0");
    require(builder, height, height->value > 0, "more than 0");
    require(builder, max_fall, max_fall->value >= 0, "0 or more");
    require(builder, dead_zone, dead_zone->value >= 0 && dead_zone->value < 1,
            "0 or more, and less than 1");
    actli_duration(builder, (actli_place){.kind = "parameter"}, 0, hurt_ticks);
    builder->moveset->hurt_ticks_param = actli_param_id(builder, hurt_ticks);
    builder->moveset->dead_zone_param = actli_param_id(builder, dead_zone->name);
    builder->param_notes[builder->moveset->dead_zone_param].read = true;
}

static actli_fact_kind kind_of(const actl_fact_desc *fact) {
    if (fact->means || fact->predicate) {
        return fact->means ? ACTLI_FACT_MEANS : ACTLI_FACT_PREDICATE;
    }
    return fact->tag ? ACTLI_FACT_TAG : ACTLI_FACT_PLAIN;
}

static void declare_fact(actli_builder *builder, const actl_fact_desc *desc) {
    actl_moveset *moveset = builder->moveset;
    const actli_place place = {.kind = "fact", .name = desc->name};
    const int kinds = desc->tag + (desc->means != NULL) + (desc->predicate != NULL);
    const int32_t built_in = ACTLI_FIND(built_in_facts, ACTLI_BUILT_IN_FACTS, desc->name);
    if (built_in >= 0) {
        if (kinds || desc->initial) {
            actli_build_error(builder, place, NULL, "it is built in, and needs no declaration");
        } else if (built_in != ACTLI_HURT) {
            actli_build_warning(
                builder, place, NULL,
                "it is built in, so the game cannot set it, and it needs no declaration");
        }
        return;
    }
    if (kinds + (desc->initial || desc->transient) > 1) {
        actli_build_error(
            builder, place, NULL,
            "a fact is only one of: plain, a tag, a name for a condition, a predicate");
    }
    actli_fact *fact = ACTLI_ADD(builder, &moveset->facts);
    *fact = (actli_fact){.name = desc->name,
                         .kind = kind_of(desc),
                         .initial = desc->initial,
                         .transient = desc->transient,
                         .bit = desc->means ? ACTLI_NONE : actli_new_bit(builder),
                         .history = ACTLI_NONE};
    if (fact->kind == ACTLI_FACT_PREDICATE) {
        *(actli_predicate *)ACTLI_ADD(builder, &moveset->predicates) =
            (actli_predicate){desc->predicate, fact->bit, ACTLI_NONE};
    }
}

/// The bit of a fact that the controller may set or obey, or ACTLI_NONE if there is none so called.
static int32_t settable_bit(const actl_moveset *moveset, const char *name) {
    const int32_t id = actl_find_fact(moveset, name);
    const actli_fact *fact = id >= 0 ? &moveset->facts.items[id] : NULL;
    return fact && (fact->kind == ACTLI_FACT_PLAIN || fact->kind == ACTLI_FACT_BUILT_IN)
               ? fact->bit
               : ACTLI_NONE;
}

/// Adds a built-in fact that gives way to a moveset's own fact or tag of the same name.
static void add_unless_declared(actli_builder *builder, const char *name, actli_fact_kind kind) {
    if (actl_find_fact(builder->moveset, name) < 0) {
        const actli_fact fact = {.name = name,
                                 .kind = kind,
                                 .transient = true,
                                 .bit = actli_new_bit(builder),
                                 .history = ACTLI_NONE};
        *(actli_fact *)ACTLI_ADD(builder, &builder->moveset->facts) = fact;
    }
}

static void declare_facts(actli_builder *builder) {
    for (int32_t i = 0; i < ACTLI_BUILT_IN_FACTS; i++) {
        // The game may set `hurt` as well, for a hurt of its own making.
        *(actli_fact *)ACTLI_ADD(builder, &builder->moveset->facts) =
            (actli_fact){.name = built_in_facts[i],
                         .kind = i == ACTLI_HURT ? ACTLI_FACT_PLAIN : ACTLI_FACT_BUILT_IN,
                         .bit = i,
                         .history = ACTLI_NONE};
    }
    builder->bit_count = ACTLI_FIXED_BITS;
    for (size_t i = 0; i < builder->facts.count; i++) {
        declare_fact(builder, &builder->facts.items[i]);
    }
    actl_moveset *moveset = builder->moveset;
    moveset->locked_bit = settable_bit(moveset, "input_locked");
    add_unless_declared(builder, "blocked", ACTLI_FACT_BUILT_IN);
    add_unless_declared(builder, "upside_down", ACTLI_FACT_PLAIN);
    moveset->blocked_bit = settable_bit(moveset, "blocked");
    moveset->upside_down_bit = settable_bit(moveset, "upside_down");
}

static void declare_number(actli_builder *builder, const char *kind, actli_number number) {
    actl_moveset *moveset = builder->moveset;
    if (actli_built_in_number(number.name) < ACTLI_HIT_SIDE || find_param(builder, number.name) ||
        actl_find_number(moveset, number.name) >= 0) {
        actli_build_error(builder, (actli_place){.kind = kind, .name = number.name}, NULL,
                          "a parameter or another number already has this name");
    }
    number.max_param = ACTLI_NONE;
    *(actli_number *)ACTLI_ADD(builder, &moveset->numbers) = number;
}

static void declare_resource(actli_builder *builder, const actl_resource_desc *desc) {
    const actli_place place = {.kind = "resource", .name = desc->name};
    const float max = desc->max_param ? read_param(builder, place, desc->max_param, 0) : desc->max;
    const bool valid = isfinite(max) && isfinite(desc->rate) && max >= 0 && desc->rate >= 0;
    if (!valid && desc->max_param) {
        actli_build_error(builder, place, NULL, "its max (%s) and its rate must be 0 or more",
                          desc->max_param);
    } else if (!valid) {
        actli_build_error(builder, place, NULL, "its max and its rate must be 0 or more");
    }
    const bool above_max = !desc->max_param && desc->start > max;
    if (desc->has_start && (!isfinite(desc->start) || desc->start < 0 || above_max)) {
        actli_build_error(builder, (actli_place){place.kind, place.name, "start", NULL}, NULL,
                          "it must be from 0 to the resource's max");
    }
    declare_number(builder, "resource",
                   (actli_number){.name = desc->name,
                                  .initial = max,
                                  .rate = desc->rate,
                                  .start = desc->has_start ? desc->start : max,
                                  .starts_full = !desc->has_start,
                                  .resource = true,
                                  .refills = desc->refill != NULL});
}

void actli_declare(actli_builder *builder) {
    add_implied(builder);
    builder->param_notes = ACTLI_SCRATCH(builder, builder->params.count, actli_param_notes);
    actli_derive(builder);
    read_core_params(builder);
    declare_facts(builder);
    // Resources come first, so that a resource's id is its index in the descriptor.
    for (size_t i = 0; i < builder->resources.count; i++) {
        declare_resource(builder, &builder->resources.items[i]);
    }
    for (size_t i = 0; i < builder->numbers.count; i++) {
        const actl_param *number = &builder->numbers.items[i];
        declare_number(
            builder, "number",
            (actli_number){.name = number->name, .initial = number->value, .start = number->value});
    }
    builder->moveset->health = actl_find_number(builder->moveset, "health");
}
