// The hero's parameters for a behaviour that does not list them. This is rare and slow, and in a
// file of its own so that it is not inlined into the steering of every tick.
#include "stock.h"

static const actl_param defaults[] = {ACTL_JUMP_PARAMS};

const float *actli_look_up_hero_params(const actl_context *context, int32_t count, float *buffer) {
    for (int32_t i = 0; i < count; i++) {
        const int32_t param = actl_find_param(context->moveset, defaults[i].name);
        buffer[i] = actl_get_param(context->moveset, context->controller, param, defaults[i].value);
    }
    return buffer;
}
