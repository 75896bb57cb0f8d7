// Crouching and crawling. Nothing here checks for headroom: the mover grows a body only where it
// fits, whichever action comes next.
#include <actionctl/moves.h>

enum { CROUCH_HEIGHT = ACTL_RUN_PARAM_COUNT, CRAWL_SPEED };
static const actl_param params[] = {
    ACTL_RUN_PARAMS,
    {"crouch_height", 0.5F}, // m: The height when crouching, sliding or diving.
    {"crawl_speed", 3},      // m/s: The top speed when crouching.
};

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    out->size.y = actl_min(out->size.y, context->params[CROUCH_HEIGHT]);
    actl_face_target(state, out);
    actl_hero_steer(state, out, context, context->params[CRAWL_SPEED], 1);
}

const actl_behaviour_desc actli_hero_crouch = {
    .name = "crouch",
    .update = update,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .endless = true,
};
