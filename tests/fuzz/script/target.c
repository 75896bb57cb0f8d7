// Any script or save of a runner is refused with a message, or plays. Whatever plays can be saved
// on any tick, and that save loads to the same state.
#include "fuzz.h"

#include "actli_base.h"

#include <actionctl/runner.h>
#include <stdlib.h>
#include <string.h>

enum { TICKS = 24, SCENES = 3, CAPACITY = 16 * 1024, MAX_EVENTS = 64, CHECKSUM_BYTES = 8 };

static const char save_tag[] = "ACTLSCN";

static bool get(const actl_call *call, const char *object, const char *property, float *value) {
    (void)property;
    *value = (float)call->ticks;
    return *object != '\0';
}

static bool set(const actl_call *call, const char *object, const char *property, float value) {
    (void)call;
    (void)value;
    return strlen(object) + strlen(property) > 0;
}

static actl_step_status walk(const actl_call *call, const char *actor, actl_vec2 target,
                             float pace) {
    (void)actor;
    (void)target;
    (void)pace;
    return call->ticks < 3 ? ACTL_STEP_RUNNING : ACTL_STEP_DONE;
}

static bool request(const actl_call *call, const char *actor, const char *signal, float payload) {
    return set(call, actor, signal, payload);
}

static actl_step_status turn_into(const actl_call *call) {
    return actl_call_replace(call, &ACTL_TEXT(actl_call_text(call, 0)));
}

static actl_script *make_script(const char *text, size_t length) {
    static const actl_step_desc step = {
        .name = "turn_into", .parameters = "t", .update = turn_into};
    const actl_script_desc desc = {
        .text = text,
        .length = length,
        .steps = &step,
        .step_count = 1,
        .host = {.get = get, .set = set, .walk = walk, .request = request},
        .capacity = CAPACITY};
    actl_error error = {0};
    actl_script *script = actl_script_create(&desc, &error);
    if (!script && !error.message[0]) {
        abort();
    }
    return script;
}

static void save_and_load(const actl_script *script, actl_runner *runner) {
    const uint64_t hash = actl_runner_hash(runner);
    const size_t size = actl_runner_save(script, runner, NULL, 0);
    void *save = malloc(size);
    if (!save || actl_runner_save(script, runner, save, size) != size ||
        actl_runner_load(script, runner, save, size, NULL) || actl_runner_hash(runner) != hash) {
        abort();
    }
    free(save);
}

static void play(const actl_script *script, actl_runner *runner) {
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        actl_event items[MAX_EVENTS];
        actl_events events = {.items = items, .capacity = MAX_EVENTS};
        if (actl_runner_step(script, runner, tick, NULL, &events) ||
            actl_runner_observe(script, runner, items, events.count, NULL)) {
            abort();
        }
        actl_scene_view view;
        actl_runner_view(runner, &view);
        actl_runner_confirm(runner, view.line);
        actl_runner_choose(runner, view.menu, (int32_t)tick % 2);
        if (tick % 4 == 1) {
            save_and_load(script, runner);
        }
        if (tick == TICKS / 2) {
            actl_runner_skip(runner, 0);
        }
    }
}

/// Mends the checksum, which would turn nearly every mutation away.
static bool load(const actl_script *script, actl_runner *runner, const uint8_t *data, size_t size) {
    uint8_t *save = malloc(size);
    if (!save) {
        abort();
    }
    memcpy(save, data, size);
    const uint64_t sum = actli_hash(ACTLI_HASH_SEED, save, size - CHECKSUM_BYTES);
    for (size_t i = 0; i < CHECKSUM_BYTES; i++) {
        save[size - CHECKSUM_BYTES + i] = (uint8_t)(sum >> 8 * i);
    }
    const actl_result result = actl_runner_load(script, runner, save, size, NULL);
    free(save);
    return result == ACTL_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const bool is_save = size >= sizeof save_tag && !memcmp(data, save_tag, sizeof save_tag);
    actl_script *script =
        size && !is_save ? make_script((const char *)data, size) : make_script("", 0);
    actl_runner *runner = actl_runner_create(script, 0, NULL);
    if (runner && (!is_save || load(script, runner, data, size))) {
        for (size_t i = 0; i < SCENES && actl_script_scenario(script, i); i++) {
            actl_runner_start(script, runner, &ACTL_TEXT(actl_script_scenario(script, i)), NULL);
        }
        play(script, runner);
    }
    actl_runner_destroy(script, runner);
    actl_script_destroy(script);
    return 0;
}
