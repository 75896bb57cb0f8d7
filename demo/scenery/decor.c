#include "scenery/decor.h"

#include "figures/looks.h"
#include "scenery/doors.h"
#include "scenery/indoors.h"

// Each is drawn with its foot at the origin.
typedef void decor_fn(const scene *scene, const actl_level_object *object);

static const colour LEAVES[] = {0x23405eFF, 0x28586cFF, 0x33787aFF};

static void paint_foliage(const scene *scene, vec2 centre, vec2 spread, float radius,
                          int32_t seed) {
    for (int32_t layer = 0; layer < 3; layer++) {
        float shrink = 1 - 0.22f * (float)layer;
        for (int32_t i = 0; i < 7 - layer; i++) {
            vec2 way = polar(TURN * (float)i / (float)(7 - layer) + noise(seed, i + layer), shrink);
            float sway = 0.04f * radius * sinf(scene->seconds * 1.1f + (float)(i + seed));
            vec2 at = moved(centre, way.x * spread.x + sway + 0.2f * radius * (float)layer,
                            way.y * spread.y + 0.28f * radius * (float)layer);
            paint_circle(scene->canvas, at, radius * shrink * (0.8f + 0.35f * noise(i, seed)),
                         LEAVES[layer]);
        }
    }
}

static void paint_tree(const scene *scene, const actl_level_object *object) {
    const colour bark = 0x33264fFF;
    int32_t seed = (int32_t)object->position.x;
    vec2 crown = {0.5f * noise(seed, 1) - 0.25f, 3 + 1.2f * noise(seed, 2)};
    paint_limb(scene->canvas, xy(0, 0), crown, 0.26f, 0.13f, bark);
    paint_limb(scene->canvas, times(crown, 0.45f), moved(crown, 0.9f, -0.5f), 0.11f, 0.06f, bark);
    paint_limb(scene->canvas, times(crown, 0.55f), moved(crown, -0.8f, -0.4f), 0.1f, 0.06f, bark);
    paint_foliage(scene, moved(crown, 0, 0.4f), xy(1.05f, 0.55f), 0.85f, seed);
}

static void paint_bush(const scene *scene, const actl_level_object *object) {
    paint_foliage(scene, xy(0, 0.18f), xy(0.55f, 0.14f), 0.38f, (int32_t)object->position.x);
}

static void paint_reeds(const scene *scene, const actl_level_object *object) {
    for (int32_t i = 0; i < 5; i++) {
        vec2 root = {0.14f * (float)(i - 2), 0};
        vec2 tip = {root.x * 1.8f + 0.06f * sinf(scene->seconds * 1.5f + (float)i),
                    0.7f + 0.6f * noise(i, (int32_t)object->position.x)};
        paint_line(scene->canvas, root, tip, 0.035f, LEAVES[2]);
        paint_limb(scene->canvas, between(root, tip, 0.82f), tip, 0.05f, 0.045f, WOOD);
    }
}

static void paint_lantern(const scene *scene, vec2 hook, float phase) {
    canvas *canvas = scene->canvas;
    transform outer =
        canvas_enter(canvas, hook, 0.09f * sinf(scene->seconds * 1.6f + phase), xy(1, 1));
    paint_glow(canvas, xy(0, -0.42f), 2.4f, faded(0xffb060FF, 0.42f));
    paint_line(canvas, xy(0, 0), xy(0, -0.25f), 0.03f, INK);
    paint_ellipse(canvas, xy(0, -0.42f), xy(0.2f, 0.23f), FLAME);
    paint_ellipse(canvas, xy(0, -0.42f), xy(0.12f, 0.21f), 0xffe9a0FF);
    paint_round_box(canvas, box_at(-0.1f, -0.23f, 0.2f, 0.06f), 0.02f, INK);
    paint_round_box(canvas, box_at(-0.08f, -0.68f, 0.16f, 0.05f), 0.02f, INK);
    canvas->transform = outer;
}

static void paint_lamp(const scene *scene, const actl_level_object *object) {
    const colour iron = 0x2b2148FF;
    paint_lantern(scene, xy(0.6f, 2.55f), object->position.x);
    paint_limb(scene->canvas, xy(0, 0), xy(0, 2.7f), 0.075f, 0.05f, iron);
    paint_limb(scene->canvas, xy(-0.12f, 2.55f), xy(0.7f, 2.55f), 0.04f, 0.035f, iron);
    paint_line(scene->canvas, xy(0, 2.2f), xy(0.35f, 2.55f), 0.05f, iron);
}

static void paint_house(const scene *scene, const actl_level_object *object) {
    (void)object;
    canvas *canvas = scene->canvas;
    for (int i = 0; i < 5; i++) {
        float age = fraction_of(scene->seconds * 0.16f + (float)i / 5);
        paint_circle(canvas, xy(1.15f + age * age + 0.1f * sinf(age * 9), 4 + 2.4f * age),
                     0.14f + 0.3f * age, faded(MIST, 0.3f * (1 - age)));
    }
    paint_box(canvas, box_at(0.9f, 2.6f, 0.5f, 1.35f), SOIL);
    paint_gradient(canvas, box_at(-1.8f, 0, 3.6f, 2.3f), 0x7a6496FF, 0x5a487cFF);
    paint_frame(canvas, box_at(-1.8f, 0, 3.6f, 2.3f), 0.14f, WOOD_DARK);
    paint_triangle(canvas, xy(-2.4f, 2.1f), xy(2.4f, 2.1f), xy(0, 4), 0x8e3f66FF);
    paint_limb(canvas, xy(-2.4f, 2.1f), xy(0, 4), 0.09f, 0.09f, 0x6a2f58FF);
    paint_limb(canvas, xy(2.4f, 2.1f), xy(0, 4), 0.09f, 0.09f, 0xc9607aFF);
    paint_circle(canvas, xy(0, 2.85f), 0.26f, EMBER);
    paint_ring(canvas, xy(0, 2.85f), 0.27f, 0.07f, WOOD_DARK);
    paint_round_box(canvas, box_at(-1.25f, -0.3f, 0.9f, 1.85f), 0.4f, WOOD_DARK);
    paint_circle(canvas, xy(-0.52f, 0.7f), 0.045f, EMBER);
    paint_glow(canvas, xy(0.8f, 1.2f), 2, faded(EMBER, 0.45f));
    paint_box(canvas, box_at(0.35f, 0.8f, 0.9f, 0.8f), 0xffdc8aFF);
    paint_frame(canvas, box_at(0.35f, 0.8f, 0.45f, 0.8f), 0.07f, WOOD_DARK);
    paint_frame(canvas, box_at(0.8f, 0.8f, 0.45f, 0.8f), 0.07f, WOOD_DARK);
}

static void paint_scaffold(const scene *scene, const actl_level_object *object) {
    const colour timber = 0x3a2a54FF;
    canvas *canvas = scene->canvas;
    const vec2 size = minus(object->max, object->min);
    const int bays = (int)clamp(size.x / 4, 1, 64);
    const int storeys = (int)clamp(size.y / 3, 1, 64);
    const vec2 bay = {size.x / (float)bays, size.y / (float)storeys};
    for (int i = 0; i <= bays; i++) {
        float x = bay.x * (float)i - size.x / 2;
        for (int storey = 1; i < bays && storey <= storeys; storey++) {
            float y = bay.y * (float)storey - 0.15f;
            paint_line(canvas, xy(x, y - 0.9f), xy(x + 0.9f, y), 0.13f, timber);
            paint_line(canvas, xy(x + bay.x, y - 0.9f), xy(x + bay.x - 0.9f, y), 0.13f, timber);
        }
        paint_limb(canvas, xy(x, 0), xy(x, size.y + 0.3f), 0.14f, 0.12f, timber);
    }
    paint_line(canvas, xy(-size.x / 2, size.y - 0.1f), xy(size.x / 2, size.y - 0.1f), 0.24f,
               timber);
    for (int i = 0; i < bays; i++) {
        paint_lantern(scene, xy(bay.x * ((float)i + 0.5f) - size.x / 2, size.y - 0.2f), (float)i);
    }
}

static void paint_pipe(const scene *scene, const actl_level_object *object) {
    canvas *canvas = scene->canvas;
    float facing = actl_level_number(object->properties, "facing", 1) < 0 ? -1 : 1;
    transform outer = canvas_enter(canvas, xy(0, 0), 0, xy(facing, 1));
    paint_limb(canvas, xy(-0.85f, 0), xy(-0.85f, 2.7f), 0.26f, 0.26f, 0x2f6a78FF);
    paint_line(canvas, xy(-0.76f, 0.3f), xy(-0.76f, 2.7f), 0.06f, 0x4f9c9cFF);
    paint_round_box(canvas, box_at(-1.15f, -0.34f, 1.2f, 0.68f), 0.28f, 0x3a8088FF);
    paint_round_box(canvas, box_at(-0.2f, -0.44f, 0.34f, 0.88f), 0.07f, 0x58b0a8FF);
    paint_line(canvas, xy(-0.9f, 0.19f), xy(0.08f, 0.19f), 0.07f, faded(MINT, 0.6f));
    paint_ellipse(canvas, xy(0.12f, 0), xy(0.07f, 0.35f), INK);
    canvas->transform = outer;
}

static void paint_cave(const scene *scene, const actl_level_object *object) {
    const colour rock = 0x2a2150FF;
    const float mouth_metres = 3;
    canvas *canvas = scene->canvas;
    const vec2 size = minus(object->max, object->min);
    const bounds wall = box_at(-size.x / 2, 0, size.x, size.y);
    const bounds view = {minus(scene->view.min, object->position),
                         minus(scene->view.max, object->position)};
    paint_box(canvas, wall, rock);
    const int32_t last = (int32_t)fminf(wall.max.x - mouth_metres, view.max.x + mouth_metres);
    for (int32_t x = (int32_t)fmaxf(wall.min.x + mouth_metres, view.min.x - mouth_metres); x < last;
         x++) {
        const int32_t top = (int32_t)fminf(size.y - 1, view.max.y + 1);
        for (int32_t y = (int32_t)fmaxf(1, view.min.y - 1); y < top; y++) {
            const vec2 at = {(float)x + noise(x, y + 3), (float)y + noise(x + 3, y)};
            const float reach = 0.5f + 0.9f * noise(y, x);
            if (noise(x, y) < 0.16f) {
                paint_limb(canvas, moved(at, -reach, 0), moved(at, reach, 0), 0.3f, 0.22f,
                           0x33295eFF);
            } else if (noise(x, y) > 0.95f) {
                const float glint = 0.6f + 0.4f * sinf(scene->seconds * 2 + at.x * 5);
                paint_glow(canvas, at, 0.35f, faded(AZURE, 0.5f * glint));
                paint_circle(canvas, at, 0.035f, faded(WHITE, glint));
            }
        }
    }
    for (int side = -1; side <= 1; side += 2) {
        const float x = (float)side * (size.x / 2 - 0.15f);
        paint_line(canvas, xy(x, 0), xy(x, size.y), 0.36f, WOOD_DARK);
        paint_line(canvas, xy(x - 0.08f, 0), xy(x - 0.08f, size.y), 0.08f, WOOD);
    }
}

static void paint_crystal(const scene *scene, const actl_level_object *object) {
    static const vec2 shards[] = {{0.55f, 0.75f}, {-0.5f, 0.9f}, {0.05f, 1.4f}}; // Lean, height.
    canvas *canvas = scene->canvas;
    const float pulse = 0.06f * sinf(scene->seconds * 1.5f + object->position.x);
    paint_glow(canvas, xy(0, 0.6f), 3.6f, faded(0x9a8cffFF, 0.5f + pulse));
    for (size_t i = 0; i < COUNT_OF(shards); i++) {
        const float height = shards[i].y;
        const transform outer = canvas_enter(canvas, xy(0, -0.1f), shards[i].x, xy(height, height));
        const vec2 shard[] = {{0, 0}, {0, 1}, {-0.16f, 0.76f}, {-0.1f, 0}};
        paint_polygon(canvas, shard, 4, 0xcfc4ffFF);
        canvas_enter(canvas, xy(-0.01f, 0), 0, xy(-1, 1));
        paint_polygon(canvas, shard, 4, 0x8f7cf0FF);
        canvas->transform = outer;
    }
}

// It lies further out, and faces away, until the dawn.
static void paint_boat(const scene *scene, const actl_level_object *object) {
    canvas *canvas = scene->canvas;
    const float time = scene->seconds * 1.3f + object->position.x;
    const float homeward = scene->daylight * scene->daylight * (3 - 2 * scene->daylight);
    const float turned = clamp(1 - 8 * homeward, -1, 1);
    const transform outer = canvas_enter(canvas, xy(-1.6f * homeward, 0.05f * sinf(time)),
                                         0.06f * cosf(time), xy(0.8f * turned, 0.8f));
    paint_line(canvas, xy(0, 0.3f), xy(0, 2.6f), 0.07f, WOOD_DARK);
    paint_triangle(canvas, xy(-0.08f, 0.7f), xy(-0.08f, 2.5f), xy(-1.1f, 0.7f), 0xe6d5dcFF);
    paint_triangle(canvas, xy(0.08f, 0.7f), xy(0.08f, 2.1f), xy(0.9f, 0.7f), 0xc9506eFF);
    paint_polygon(canvas, (vec2[]){{-1.2f, 0.42f}, {-0.85f, -0.25f}, {0.8f, -0.25f}, {1.4f, 0.5f}},
                  4, WOOD);
    paint_line(canvas, xy(-1.2f, 0.42f), xy(1.4f, 0.5f), 0.1f, WOOD_LIGHT);
    paint_glow(canvas, xy(0, 2.65f), 0.9f, faded(EMBER, 0.6f));
    paint_circle(canvas, xy(0, 2.65f), 0.08f, CREAM);
    canvas->transform = outer;
}

// A tailor's stand, with the head of the costume that its `look` names.
static void paint_stand(const scene *scene, const actl_level_object *object) {
    canvas *canvas = scene->canvas;
    const look *look = look_of_costume(actl_level_text(object->properties, "look", ""));
    paint_limb(canvas, xy(0, 0.1f), xy(0, 1.3f), 0.05f, 0.04f, WOOD_LIGHT);
    paint_round_box(canvas, box_at(-0.4f, 0, 0.8f, 0.14f), 0.06f, WOOD);
    if (look) {
        paint_limb(canvas, xy(-0.3f, 1.12f), xy(0.3f, 1.12f), 0.07f, 0.07f, look->limbs);
        paint_limb(canvas, xy(0, 0.78f), xy(0, 1.03f), 0.21f, 0.18f, look->coat);
        canvas_enter(canvas, xy(0, 1.42f), 0, xy(1.15f, 1.15f));
        paint_circle(canvas, xy(0, 0), 0.18f, WOOD_LIGHT);
        look->paint_hat(canvas);
    }
}

// A point stands for a door of the usual size.
static void paint_door(const scene *scene, const actl_level_object *object) {
    const vec2 given = minus(object->max, object->min);
    const vec2 size = given.x > 0 && given.y > 0 ? given : xy(1, 2);
    door_paint_doorway(scene, box_at(-size.x / 2, 0, size.x, size.y));
}

// A solid door is drawn as a shape. What is only named after a door may be a place or a trigger
// beside one.
static bool is_doorway(const actl_level_object *object) {
    if (actl_level_object_is(object, "door")) {
        return object->role == ACTL_ROLE_NONE || object->role == ACTL_ROLE_TRIGGER;
    }
    return object->role == ACTL_ROLE_NONE && object->max.x > object->min.x && is_door(object, NULL);
}

void decor_paint(const scene *scene, const actl_level_object *object) {
    static const struct {
        const char *name;
        decor_fn *paint;
    } kinds[] = {{"tree", paint_tree},   {"bush", paint_bush},         {"reeds", paint_reeds},
                 {"lamp", paint_lamp},   {"scaffold", paint_scaffold}, {"pipe", paint_pipe},
                 {"house", paint_house}, {"cave", paint_cave},         {"crystal", paint_crystal},
                 {"boat", paint_boat},   {"stand", paint_stand}};
    const float tallest_metres = 7;
    if (!object->visible ||
        !overlaps(grown(scene->view, tallest_metres), (bounds){object->min, object->max})) {
        return;
    }
    if (actl_level_object_is(object, "interior")) {
        indoors_paint_wall(scene, (bounds){object->min, object->max});
    }
    decor_fn *paint = is_doorway(object) ? paint_door : NULL;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        paint = actl_level_object_is(object, kinds[i].name) ? kinds[i].paint : paint;
    }
    if (paint) {
        const transform outer = canvas_enter(scene->canvas, object->position, 0, xy(1, 1));
        paint(scene, object);
        scene->canvas->transform = outer;
    }
}
