// Crouching and crawling. Nothing here checks for headroom: the mover grows a body only where it
// fits, whichever action comes next.
#include "hero/movement.h"

enum { CROUCH_HEIGHT = MOVEMENT_END, CRAWL_SPEED };
static const actl_param params[] = {MOVEMENT_PARAMS, CROUCH_HEIGHT_PARAM, {"crawl_speed", 3}};

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    out->size.y = lesser(out->size.y, context->params[CROUCH_HEIGHT]);
    face_target(state, out);
    actli_hero_steer(state, out, context, context->params[CRAWL_SPEED], 1);
}

const actl_behaviour_desc actli_hero_crouch = {
    .name = "crouch",
    .update = update,
    .params = params,
    .param_count = COUNT(params),
    .endless = true,
};
