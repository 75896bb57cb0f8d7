// The differences between Box2D's releases. The build defines BOX2D_IS_3_2.
#ifndef ACTLI_RELEASES_H
#define ACTLI_RELEASES_H

#include <actionctl/box2d.h>

static inline b2Vec2 actli_centre_of_mass(b2BodyId body) {
#if BOX2D_IS_3_2
    return b2Body_GetWorldCenter(body);
#else
    return b2Body_GetWorldCenterOfMass(body);
#endif
}

static inline void actli_overlap_box(b2WorldId world, b2AABB box, b2QueryFilter filter,
                                     b2OverlapResultFcn *visit, void *context) {
#if BOX2D_IS_3_2
    b2World_OverlapAABB(world, (b2Pos){0, 0}, box, filter, visit, context);
#else
    b2World_OverlapAABB(world, box, filter, visit, context);
#endif
}

static inline b2BodyDef actli_body_def(bool upright) {
    b2BodyDef def = b2DefaultBodyDef();
#if BOX2D_IS_3_2
    def.motionLocks.angularZ = upright;
    // The contact reader needs contacts that are worked out anew on each step.
    def.enableContactRecycling = false;
#else
    def.fixedRotation = upright;
#endif
    return def;
}

static inline b2DynamicTree actli_create_tree(void) {
#if BOX2D_IS_3_2
    return b2DynamicTree_Create(0);
#else
    return b2DynamicTree_Create();
#endif
}

/// Makes two bodies pass through each other, for as long as both live.
static inline void actli_create_filter_joint(b2WorldId world, b2BodyId a, b2BodyId b) {
    b2FilterJointDef def = b2DefaultFilterJointDef();
#if BOX2D_IS_3_2
    def.base.bodyIdA = a;
    def.base.bodyIdB = b;
#else
    def.bodyIdA = a;
    def.bodyIdB = b;
#endif
    // A new filter joint leaves existing contacts in place. Changing this setting ends them.
    b2JointId joint = b2CreateFilterJoint(world, &def);
    b2Joint_SetCollideConnected(joint, true);
    b2Joint_SetCollideConnected(joint, false);
}

#endif
