// A mover's settings: checking them, and reading them from a moveset's parameters.
#include "move.h"

static const float DEFAULT_MASS_KILOGRAMS = 60;

// The descriptor takes zero for a default, so a modifier that goes down to zero stops just above.
#define ALMOST_ZERO 0.001F

typedef struct setting {
    const char *param;
    size_t offset;
    float fallback;
    float least, most; ///< Of a modified value.
} setting;

#define FIELD(name) offsetof(actl_mover_desc, name)

// ACTL_MOVER_PARAMS lists the same names.
// Read by the mover.
// 0 or 1: Speed follows slopes, and ramps launch.
static const setting ALONG_SLOPE = {"speed_along_slope", 0, 0, 0, 1};
static const setting SETTINGS[] = {
    {"width", FIELD(width), 0, ACTLI_LEAST_SIZE_METRES, ACTL_MAX_MOVE},
    {"height", FIELD(height), 0, ACTLI_LEAST_SIZE_METRES, ACTL_MAX_MOVE},
    {"crouch_height", FIELD(crouch_height), 0, ACTLI_LEAST_SIZE_METRES, ACTL_MAX_MOVE},
    {"max_slope", FIELD(max_slope), 45, 0, 90},
    {"step_height", FIELD(step_height), 0, 0, ACTL_MAX_MOVE},
    {"corner_correction", FIELD(corner_correction), 0, 0, ACTL_MAX_MOVE},
    {"probe_reach", FIELD(probe_reach), 0, 0, ACTL_MAX_MOVE},
    // kg: Its weight on crates. By default 60.
    {"mass", FIELD(mass), 0, ALMOST_ZERO, ACTL_MAX_COORDINATE},
    // m/s: The most sideways speed kept from a platform.
    {"max_boost_x", FIELD(max_boost.x), 0, ALMOST_ZERO, ACTL_MAX_COORDINATE},
    // m/s: The most upward speed kept from one.
    {"max_boost_y", FIELD(max_boost.y), 0, ALMOST_ZERO, ACTL_MAX_COORDINATE},
};

actl_result actli_read_mover_desc(actl_mover_desc *copy, const actl_mover_desc *desc) {
    *copy = desc ? *desc : (actl_mover_desc){0};
    if ((copy->size != 0 && copy->size != sizeof *copy) || !actli_is_length(copy->width) ||
        !actli_is_length(copy->height) || !actli_is_length(copy->crouch_height) ||
        !actli_is_length(copy->step_height) || !actli_is_length(copy->corner_correction) ||
        !actli_is_length(copy->probe_reach) ||
        !actli_in_range((actl_vec2){copy->max_slope, copy->mass}) || copy->mass < 0 ||
        !actli_in_range(copy->max_boost) || copy->max_boost.x < 0 || copy->max_boost.y < 0) {
        return ACTL_ERROR_ARGUMENT;
    }
    copy->width = actli_size_or(copy->width, ACTLI_DEFAULT_WIDTH);
    copy->height = actli_size_or(copy->height, ACTLI_DEFAULT_HEIGHT);
    copy->crouch_height = actli_size_or(copy->crouch_height, copy->height);
    copy->mass = copy->mass != 0 ? copy->mass : DEFAULT_MASS_KILOGRAMS;
    return ACTL_OK;
}

// With no controller, it is the moveset's own value.
static float value_of(const setting *wanted, const actl_moveset *moveset,
                      const actl_controller *controller) {
    float plain = actl_moveset_param(moveset, wanted->param, wanted->fallback);
    if (!controller) {
        return plain;
    }
    float value =
        actl_get_param(moveset, controller, actl_find_param(moveset, wanted->param), plain);
    return value == plain ? plain : (float)actli_clamp(value, wanted->least, wanted->most);
}

static actl_result fill(const actl_moveset *moveset, const actl_controller *controller,
                        actl_mover_desc *desc) {
    if (!moveset || !desc) {
        return ACTL_ERROR_ARGUMENT;
    }
    *desc = (actl_mover_desc){.size = sizeof *desc};
    for (size_t i = 0; i < ACTLI_COUNT(SETTINGS); i++) {
        *(float *)((char *)desc + SETTINGS[i].offset) = value_of(&SETTINGS[i], moveset, controller);
    }
    desc->speed_along_slope = value_of(&ALONG_SLOPE, moveset, controller) > 0;
    desc->max_slope = desc->max_slope == 0 ? -1 : desc->max_slope;
    actl_mover_desc checked;
    return actli_read_mover_desc(&checked, desc);
}

actl_result actl_mover_desc_from(const actl_moveset *moveset, actl_mover_desc *desc) {
    return fill(moveset, NULL, desc);
}

actl_result actl_mover_desc_for(const actl_moveset *moveset, const actl_controller *controller,
                                actl_mover_desc *desc) {
    return controller ? fill(moveset, controller, desc) : ACTL_ERROR_ARGUMENT;
}

actl_result actl_mover_check(const actl_moveset *moveset, actl_error *error) {
    if (!moveset) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the moveset is NULL");
    }
    for (const setting *each = SETTINGS; each < SETTINGS + ACTLI_COUNT(SETTINGS); each++) {
        actl_mover_desc alone = {0};
        actl_mover_desc checked;
        *(float *)((char *)&alone + each->offset) = value_of(each, moveset, NULL);
        if (actli_read_mover_desc(&checked, &alone) != ACTL_OK) {
            return actli_fail(error, ACTL_ERROR_ARGUMENT,
                              "parameter '%s' is out of range: the mover takes 0 to %d",
                              each->param, (int)each->most);
        }
    }
    return ACTL_OK;
}

bool actl_mover_desc_varies(const actl_moveset *moveset) {
    for (size_t i = 0; moveset && i < ACTLI_COUNT(SETTINGS); i++) {
        if (actl_param_varies(moveset, actl_find_param(moveset, SETTINGS[i].param))) {
            return true;
        }
    }
    return moveset && actl_param_varies(moveset, actl_find_param(moveset, ALONG_SLOPE.param));
}
