// The contact reader: a character that is a dynamic body.
//
// Box2D's contacts are from the start of the step, reach only 2 cm, and let a slow body sink into
// what it meets. So their gaps are brought up to date, and a cast looks ahead of the body and under
// it: it then arrives flush, keeps to the ground over a crest, and stops on one-way platforms.
#ifndef ACTLI_CHARACTER_H
#define ACTLI_CHARACTER_H

#include "collision/nearby.h"
#include "context.h"
#include "mover/mirror.h"

/// A surface this near is touched.
#define ACTLI_TOUCH_METRES 0.012F

/// Ground may give way by this much under the body's weight.
#define ACTLI_LOOSE_METRES 0.04F

/// A character's body, in metres.
struct actli_character_body {
    const actl_world *world;
    const actl_mover_desc *desc;
    b2BodyId body; ///< Where its contacts are. It may be null in an owned world.
    actl_vec2 feet, size, velocity;
    float
        up; ///< -1 if it is upside down. Its y, and that of its casts, is then the world's negated.
    bool round;
    float ground_normal_y;
    float seconds, mass;

    // A body of the game's has these. Its shapes are those that make up its size.
    b2ShapeId *shapes;
    b2JointId *joints;
    int shape_count, joint_count;
};

_Static_assert(sizeof(actli_footing) <= sizeof(actl_box2d_reader), "a reader holds a footing");

/// A character that has yet to be measured. `view` is its own copy of the world, and `desc` may be
/// NULL.
actli_character_body actli_start_character(actl_world *view, b2BodyId body,
                                           const actli_footing *footing,
                                           const actl_mover_desc *desc);

/// Stores where a character is in the world, and how fast it goes.
void actli_measure_character(actli_character_body *self, actl_vec2 position, actl_vec2 size,
                             actl_vec2 velocity);

/// Turns a vector from the world's frame to the character's, or back.
static inline actl_vec2 actli_character_frame(const actli_character_body *self, actl_vec2 v) {
    return (actl_vec2){v.x, v.y * self->up};
}

/// Whether a polygon is too far from a box to be cast as one.
bool actli_is_round(const b2Polygon *polygon);

/// Room for `count` items: `few` if they fit there, and otherwise new memory, or NULL.
void *actli_scratch_allocate(const actl_world *world, void *few, int few_count, int count,
                             size_t size);
void actli_scratch_release(const actl_world *world, void *items, const void *few);

static inline bool actli_character_stands(const actli_character_body *self, actl_vec2 normal) {
    return normal.y >= self->ground_normal_y;
}

/// Looks for ground under the feet once they have moved by `offset`, from `lift` above them to
/// `reach` below. A round body is felt at its middle, which hangs clear of a slope.
bool actli_find_ground(const actli_character_body *self, actl_vec2 offset, float lift, float reach,
                       bool oneways, actl_cast *cast, float *drop);

/// The solver holds a body to the faces that it touched when the step began. So for one step past a
/// crest or a kink, a walker may be this far above the ground.
float actli_hover(const actli_character_body *self, const actli_footing *footing);

/// The velocity that it keeps as it leaves its support.
actl_vec2 actli_character_boost(const actli_character_body *self, const actli_footing *footing,
                                bool rising);

/// Before the step, works out `footing->commanded`, the velocity that the body is to be given.
void actli_drive(const actli_character_body *self, actli_footing *footing,
                 const actl_output *output);

/// After the step, fills `body`.
void actli_read_contacts(const actli_character_body *self, actli_footing *footing, actl_body *body);

/// As actl_box2d_drive and actl_box2d_read, for a body in an attached world.
actl_result actli_drive_body(const actl_world *world, b2BodyId body, actli_footing *footing,
                             const actl_mover_desc *desc, const actl_output *output);
actl_result actli_read_body(const actl_world *world, b2BodyId body, actli_footing *footing,
                            const actl_mover_desc *desc, actl_body *felt);

/// Whether the casts of a game's body meet a shape of that actl_shape_kind.
bool actli_character_meets(const actli_character_body *self, b2ShapeId shape, uint32_t kind);

#endif
