// Any text is refused with a message, or gives a brain that runs.
#include "fuzz.h"

#include <actionctl/brain.h>
#include <stdlib.h>

static bool toss(const actl_brain_call *call) {
    uint32_t *seed = call->user;
    *seed = *seed * 1664525U + 1013904223U;
    return *seed >> 31U;
}

static void ignore(const actl_brain_call *call) {
    (void)call;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const actl_brain_binding bindings[] = {{"near_#", .atom = toss, .method = ignore},
                                           {"s*", .atom = toss, .method = ignore}};
    const actl_brain_desc desc = {.text = size ? (const char *)data : "",
                                  .length = size,
                                  .bindings = bindings,
                                  .binding_count = 2,
                                  .allow_unbound = size % 8 != 0};
    actl_error error = {0};
    actl_brain *brain = actl_brain_create(&desc, &error);
    if (!brain && !error.message[0]) {
        abort();
    }
    actl_agent agent = {0};
    uint32_t seed = (uint32_t)size;
    for (int tick = 0; brain && tick < 32; tick++) {
        if (actl_agent_step(brain, &agent, &seed) != ACTL_OK || !actl_agent_state(brain, &agent)) {
            abort();
        }
    }
    actl_agent_stop(brain, &agent, &seed);
    actl_brain_destroy(brain);
    return 0;
}
