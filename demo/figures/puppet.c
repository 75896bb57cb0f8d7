#include "figures/puppet.h"

#include "paint/palette.h"

#include <string.h>

static const float LEG_LENGTH = 0.33f;
static const float ARM_LENGTH = 0.25f;

static bool actor_is_doing(const actl_actor_info *info, const char *action) {
    for (int32_t layer = 0; layer < ACTL_MAX_LAYERS; layer++) {
        const char *name = actl_get_active(info->moveset, info->controller, layer).name;
        if (name && strcmp(name, action) == 0) {
            return true;
        }
    }
    return false;
}

// Unless its object names a look, that follows the moveset, which play may change.
static const look *look_of(const actl_actor_info *info) {
    const char *given =
        actl_level_text(info->object ? info->object->properties : NULL, "look", NULL);
    const char *moveset = actl_moveset_describe(info->moveset)->name;
    if (given) {
        return look_find(given);
    }
    if (!info->player) {
        return look_find(moveset && strcmp(moveset, "prop") == 0 ? "pot" : "imp");
    }
    const look *costume = moveset ? look_of_costume(moveset) : NULL;
    return costume ? costume : look_find("fox");
}

puppet puppet_make(actl_actor actor, const actl_actor_info *info) {
    const actl_level_properties *properties = info->object ? info->object->properties : NULL;
    const actl_active active = actl_get_active(info->moveset, info->controller, 0);
    return (puppet){
        .actor = actor,
        .look = look_of(info),
        .pose = pose_of(&active, &info->body, 0, 1),
        .height = actl_moveset_param(info->moveset, "height", 1),
        .facing = active.facing < 0 ? -1 : 1,
        .stays = actl_level_number(properties, "stays", 0) != 0,
    };
}

void puppet_tick(puppet *puppet, const actl_actor_info *info, float seconds) {
    actl_active active = actl_get_active(info->moveset, info->controller, 0);
    puppet->upside_down = actl_get_fact(info->moveset, info->controller,
                                        actl_find_fact(info->moveset, "upside_down"));
    puppet->look = look_of(info);
    puppet->body_height = info->body.size.y;
    // The figure is posed upright, and then mirrored as a whole.
    actl_body body = info->body;
    body.velocity.y *= puppet->upside_down ? -1.0f : 1.0f;
    const vec2 velocity = body.velocity;
    puppet->flash = fmaxf(puppet->flash - 0.1f, 0);
    puppet->height = actl_moveset_param(info->moveset, "height", 1);
    const int32_t guard = actl_find_fact(info->moveset, "guarding");
    const bool guarding = actl_get_fact(info->moveset, info->controller, guard);
    puppet->shield = clamp(puppet->shield + (guarding ? 0.1f : -0.1f), 0, 1);
    puppet->feet = info->body.on_ground ? info->body.position : puppet->feet;
    puppet->blinking = puppet->was_hit && !guarding && actor_is_doing(info, "invulnerable");
    puppet->was_hit = puppet->blinking || puppet->flash > 0;
    if (!active.frozen) {
        puppet->stride += length_of(velocity) * TICK_SECONDS / puppet->height;
    }
    if (!info->player && guard >= 0 && !guarding && active.name &&
        strcmp(active.name, "idle") == 0) {
        active.pose = "pant";
    }
    pose wanted =
        pose_of(&active, &body, puppet->stride, seconds + 16 * noise((int32_t)puppet->actor, 0));
    for (int32_t layer = 1; layer < ACTL_MAX_LAYERS; layer++) {
        const actl_active upper = actl_get_active(info->moveset, info->controller, layer);
        pose_take_arms(&wanted, upper.pose ? upper.pose : upper.name, upper.phase_name);
    }
    if (puppet->carrying) {
        pose_take_arms(&wanted, "carry", NULL);
    }
    pose_approach(&puppet->pose, &wanted, 0.5f);
    puppet->facing = active.facing < 0 ? -1 : 1;
    puppet->wind = between(puppet->wind, velocity, 0.15f);

    const float rest = info->body.on_ground ? 0 : clamp(fabsf(velocity.y) / 110, 0, 0.16f);
    puppet->stretch_speed = 0.68f * puppet->stretch_speed + 0.17f * (rest - puppet->stretch);
    puppet->stretch += puppet->stretch_speed;
}

void puppet_rest(puppet *puppet, float seconds) {
    const pose wanted = pose_of(&(actl_active){.name = "sit"}, &(actl_body){0}, 0, seconds);
    pose_approach(&puppet->pose, &wanted, 0.08f);
    puppet->flash = puppet->shield = puppet->stretch = 0;
    puppet->blinking = false;
    puppet->wind = xy(0, 0);
}

// Two bones that bend to the side of `bend` by as much as they are slack.
static void paint_bones(canvas *canvas, vec2 root, vec2 end, float length, float bend, float radius,
                        colour paint) {
    vec2 reach = minus(end, root);
    float slack = sqrtf(fmaxf(length * length - reach.x * reach.x - reach.y * reach.y, 0)) / 2;
    vec2 joint = plus(between(root, end, 0.5f), times(unit(xy(-reach.y, reach.x)), slack * bend));
    paint_limb(canvas, root, joint, radius * 1.15f, radius, paint);
    paint_limb(canvas, joint, end, radius, radius * 1.1f, paint);
}

static void paint_side(canvas *canvas, const puppet *puppet, int side, vec2 hip, vec2 shoulder) {
    const look *look = puppet->look;
    const pose *pose = &puppet->pose;
    const float radius = look->limb_radius;
    const colour paint = side ? mixed(look->limbs, INK, 0.3f) : look->limbs;
    const vec2 foot = moved(pose->feet[side], 0, radius);
    const vec2 hand = plus(shoulder, times(pose->hands[side], look->arm_length));
    paint_bones(canvas, moved(hip, side ? 0.04f : -0.04f, -0.02f), foot, LEG_LENGTH - radius, 1,
                radius, paint);
    paint_limb(canvas, foot, moved(foot, 0.06f, 0), radius * 1.1f, radius, paint);
    if (side == 0 && pose->blade > 0.1f) {
        vec2 tip = plus(hand, polar(pose->blade_angle, 0.68f * pose->blade));
        paint_glow(canvas, between(hand, tip, 0.6f), 0.6f * pose->blade, faded(EMBER, 0.5f));
        paint_limb(canvas, hand, tip, 0.05f, 0.012f, CREAM);
    }
    paint_bones(canvas, shoulder, hand, ARM_LENGTH * look->arm_length, -1, radius * 0.9f, paint);
}

static void paint_scarf(canvas *canvas, const puppet *puppet, vec2 neck, float seconds) {
    vec2 drag = {-puppet->wind.x * puppet->facing / 6 - 0.55f, -puppet->wind.y / 8 - 0.5f};
    float angle = atan2f(drag.y, drag.x);
    float flutter = clamp(length_of(puppet->wind) / 10, 0.15f, 0.5f);
    vec2 at = moved(neck, -0.08f, 0);
    for (int i = 0; i < 5; i++) {
        float wave = flutter * sinf(seconds * 13 - 1.3f * (float)i);
        vec2 next = plus(at, polar(angle + wave, 0.07f + 0.1f * flutter));
        paint_limb(canvas, at, next, 0.05f - 0.004f * (float)i, 0.046f - 0.004f * (float)i, ROSE);
        at = next;
    }
}

static void paint_shield(canvas *canvas, float strength, float seconds) {
    const vec2 centre = {0, 0.52f};
    const float radius = 0.68f + 0.25f * (1 - strength) + 0.012f * sinf(seconds * 9);
    paint_circle(canvas, centre, radius, faded(FLAME, 0.14f * strength));
    paint_ring(canvas, centre, radius, 0.022f, faded(EMBER, 0.8f * strength));
    for (int i = 0; i < 3; i++) {
        const vec2 spark = plus(centre, polar(seconds * 3 + TURN * (float)i / 3, radius));
        paint_glow(canvas, spark, 0.22f, faded(FLAME, strength));
        paint_circle(canvas, spark, 0.04f, faded(CREAM, strength));
    }
}

// It tips as it flies.
static void paint_thing(canvas *canvas, const puppet *puppet, vec2 feet, float seconds) {
    const float size = puppet->height * 1.1f;
    const transform outer = canvas_enter(canvas, moved(feet, 0, puppet->height / 2),
                                         -0.05f * puppet->wind.x, xy(size, size));
    puppet->look->paint_head(canvas, 0, seconds);
    canvas->transform = outer;
}

void puppet_paint(canvas *canvas, const puppet *puppet, vec2 feet, float seconds) {
    const look *look = puppet->look;
    if (look->is_thing) {
        paint_thing(canvas, puppet, feet, seconds);
        return;
    }
    const pose *pose = &puppet->pose;
    // A little larger than its box, which reads better and makes near misses feel fair.
    const float size = puppet->height * 1.1f;
    const float tall = 1 + clamp(puppet->stretch, -0.45f, 0.45f);
    const transform outer = canvas_enter(canvas, feet, 0, xy(1, 1));
    if (puppet->upside_down) {
        canvas_enter(canvas, xy(0, puppet->body_height), 0, xy(1, -1));
    }
    canvas_enter(canvas, xy(0, 0), 0, xy(puppet->facing * size / tall, size * tall));
    canvas_enter(canvas, xy(0, 0.5f), pose->spin, xy(1, 1));
    canvas_enter(canvas, xy(-0.14f * pose->lean, -0.5f), 0, xy(1, 1));
    const bool dim = puppet->blinking && fraction_of(seconds * 7) < 0.5f;
    const colour blink = dim ? faded(MIST, 0.55f) : puppet->tint;
    canvas->wash = puppet->flash > 0 ? faded(WHITE, puppet->flash) : blink;

    const vec2 hip = {0, pose->hip};
    const vec2 spine = {sinf(pose->lean), cosf(pose->lean)};
    const vec2 shoulder = plus(hip, times(spine, 0.22f));
    const vec2 neck = plus(hip, times(spine, 0.29f));
    if (look->paint_tail) {
        float swing = 0.18f * sinf(seconds * 3 + puppet->stride * 3) -
                      clamp(puppet->wind.y / 14 + fabsf(puppet->wind.x) / 20, -0.6f, 0.9f);
        transform body = canvas_enter(canvas, moved(hip, -0.05f, 0.02f), 0, xy(1, 1));
        look->paint_tail(canvas, swing);
        canvas->transform = body;
    }
    if (look->scarf) {
        paint_scarf(canvas, puppet, neck, seconds);
    }
    paint_side(canvas, puppet, 1, hip, shoulder);
    const vec2 waist = plus(hip, times(spine, 0.06f));
    paint_limb(canvas, waist, shoulder, look->girth, look->girth * 0.8f, look->coat);
    paint_circle(canvas, plus(waist, times(xy(spine.y, -spine.x), look->girth * 0.35f)),
                 look->girth * 0.58f, look->belly);
    if (look->scarf) {
        paint_limb(canvas, moved(neck, -0.1f, -0.02f), moved(neck, 0.09f, -0.03f), 0.06f, 0.055f,
                   ROSE);
    }
    paint_side(canvas, puppet, 0, hip, shoulder);
    transform body =
        canvas_enter(canvas, plus(hip, times(spine, 0.46f)), -0.3f * pose->lean, xy(1, 1));
    look->paint_head(canvas, pose->squint, seconds);
    if (look->paint_hat) {
        look->paint_hat(canvas);
    }
    canvas->transform = body;
    canvas->wash = 0;
    if (puppet->shield > 0) {
        paint_shield(canvas, puppet->shield, seconds);
    }
    canvas->transform = outer;
}
