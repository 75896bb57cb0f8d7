// The contact reader: a character that is a dynamic body.
//
// Box2D's contacts are from the start of the step, reach only 2 cm, and let a slow body sink into
// what it meets. So their gaps are brought up to date, and a cast looks ahead of the body and under
// it: it then arrives flush, keeps to the ground over a crest, and stops on one-way platforms.
#ifndef ACTLI_FIGURE_H
#define ACTLI_FIGURE_H

#include "../collision/nearby.h"
#include "binding.h"

/// A surface this near is touched.
#define ACTLI_TOUCH_METRES 0.012F

/// Ground may give way by this much under the body's weight.
#define ACTLI_LOOSE_METRES 0.04F

/// A character's body, in metres.
typedef struct actli_figure {
    const actl_world *world;
    const actl_mover_desc *desc;
    b2BodyId body;
    actl_vec2 feet, size, velocity;
    bool round;
    float ground_normal_y;
    float seconds;
} actli_figure;

_Static_assert(sizeof(actli_footing) <= sizeof(actl_box2d_reader), "a reader holds a footing");

/// False if the world is not Box2D's, or the body is gone or has no solid shape.
bool actli_measure(const actl_world *world, b2BodyId body, const actl_mover_desc *desc,
                   actli_figure *self);

static inline bool actli_figure_stands(const actli_figure *self, actl_vec2 normal) {
    return normal.y >= self->ground_normal_y;
}

/// Looks for ground under the feet once they have moved by `offset`, from `lift` above them to
/// `reach` below. A round body is felt at its middle, which hangs clear of a slope.
bool actli_find_ground(const actli_figure *self, actl_vec2 offset, float lift, float reach,
                       bool oneways, actl_cast *cast, float *drop);

/// The solver holds a body to the faces that it touched when the step began. So for one step past a
/// crest or a kink, a walker may be this far above the ground.
float actli_hover(const actli_figure *self, const actli_footing *footing);

/// The velocity that it keeps as it leaves its support.
actl_vec2 actli_figure_boost(const actli_figure *self, const actli_footing *footing, bool rising);

#endif
