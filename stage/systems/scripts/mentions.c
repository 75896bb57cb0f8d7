// What a script will ask of the stage, as far as its text tells before it runs.
#include "scripts.h"

#include "actli_names.h"

/// Returns true to end the search.
typedef bool term_fn(const actl_script *script, const actl_term *term, void *user);

static bool find_in(const actl_script *script, const actl_term *term, term_fn *matches,
                    void *user) {
    bool found = term->call && matches(script, term, user);
    for (uint32_t i = 0; !found && i < term->count; i++) {
        found = find_in(script, &term->arguments[i], matches, user);
    }
    return found;
}

static bool find_call(const actl_script *script, term_fn *matches, void *user) {
    const actl_scenario *scenario;
    for (size_t i = 0; (scenario = actl_script_scenario_at(script, i)); i++) {
        if (find_in(script, &scenario->body, matches, user)) {
            return true;
        }
    }
    return false;
}

/// Whether a term calls one of those steps of the stage's, and not what has taken over its name.
static bool calls_step(const actl_script *script, const actl_term *term, const char *steps) {
    return actli_is_one_of(term->call, steps) && !actl_script_resolve(script, term) &&
           actl_script_step(script, term->call)->overridable;
}

static bool adds_object_named(const actl_script *script, const actl_term *term, void *name) {
    const char *last = calls_step(script, term, "add_object copy_tile") && term->count
                           ? term->arguments[term->count - 1].text
                           : NULL;
    const bool is_place = term->count == (strcmp(term->call, "add_object") ? 3U : 2U);
    return last && !is_place && !strcmp(last, name);
}

bool actli_script_adds_object(const actl_script *script, const char *name) {
    return find_call(script, adds_object_named, (void *)name);
}

static bool sets_moveset_from_parameter(const actl_script *script, const actl_term *term,
                                        void *user) {
    (void)user;
    return calls_step(script, term, "set_moveset") && term->count > 1 && !term->arguments[1].text;
}

typedef struct moveset_loader {
    actl_stage *stage;
    bool through_parameters; ///< A scenario's argument may be the name of a moveset.
    actl_error *error;
} moveset_loader;

/// Any other name is for a moveset that the game adds.
static bool can_load(actl_stage *stage, const char *name) {
    const char *extension = strrchr(name, '.');
    actl_moveset *stock = actl_moveset_stock(name, &actli_stage_arena(stage)->allocator, NULL);
    const bool loads = stock || (extension && !strcmp(extension, ".actl"));
    actl_moveset_destroy(stock);
    return loads;
}

static bool fails_to_load(const actl_script *script, const actl_term *term, void *user) {
    const moveset_loader *loader = user;
    const bool sets = calls_step(script, term, "set_moveset");
    const bool passes = loader->through_parameters && actl_script_resolve(script, term);
    for (uint32_t i = sets; (sets || passes) && i < term->count; i++) {
        const char *name = term->arguments[i].text;
        if (name && can_load(loader->stage, name) &&
            actli_stage_add_level_moveset(loader->stage, name, loader->error)) {
            return true;
        }
    }
    return false;
}

actl_result actli_script_load_movesets(actl_stage *stage, const actl_script *script,
                                       actl_error *error) {
    moveset_loader loader = {stage, find_call(script, sets_moveset_from_parameter, NULL), error};
    return find_call(script, fails_to_load, &loader) ? error->code : ACTL_OK;
}
