#include "scenery/terrain.h"

#include <string.h>

static const float SEGMENT_METRES = 0.5f;
static const float SOIL_METRES = 1.0f;

typedef struct shape_list {
    const actl_level_shape *const *shapes;
    size_t count;
} shape_list;

typedef struct terrain {
    const actl_level *level;
    shape_list solids, water;
} terrain;

typedef enum surface { TURF, RIVERBED, ICE, BELT } surface;

// A short stretch of a shape's outline that no other solid covers.
typedef struct segment {
    vec2 from, to, normal;
    surface surface;
    float speed; ///< A belt's.
    float depth; ///< How thick the ground is behind it, up to SOIL_METRES.
} segment;

typedef void segment_fn(const scene *scene, const segment *segment);

static bool inside(const actl_level_shape *shape, vec2 point) {
    if (!contains((bounds){shape->min, shape->max}, point)) {
        return false;
    }
    for (int32_t i = 0; i < shape->point_count && !shape->is_box; i++) {
        vec2 edge = minus(shape->points[(i + 1) % shape->point_count], shape->points[i]);
        vec2 arm = minus(point, shape->points[i]);
        if (edge.x * arm.y - edge.y * arm.x < 0) {
            return false;
        }
    }
    return true;
}

static bool inside_any(shape_list list, vec2 point) {
    for (size_t i = 0; i < list.count; i++) {
        if (inside(list.shapes[i], point)) {
            return true;
        }
    }
    return false;
}

static surface surface_of(const terrain *terrain, const actl_level_shape *shape, vec2 outside) {
    const char *material = actl_level_material_name(terrain->level, shape->material);
    if (shape->conveyor != 0) {
        return BELT;
    }
    if (material && strcmp(material, "ice") == 0) {
        return ICE;
    }
    return inside_any(terrain->water, outside) ? RIVERBED : TURF;
}

static void visit_edge(const scene *scene, const terrain *terrain, const actl_level_shape *shape,
                       int32_t edge, segment_fn *visit) {
    const shape_list solids = terrain->solids;
    const vec2 from = shape->points[edge];
    const vec2 to = shape->points[(edge + 1) % shape->point_count];
    const vec2 way = unit(minus(to, from));
    const bounds near = grown(scene->view, 1.5f);
    const float count = ceilf(length_of(minus(to, from)) / SEGMENT_METRES - 0.01f);

    // Only the stretch beside the view: an edge may be thousands of metres long.
    const vec2 arm = minus(centre_of(near), from);
    const float nearest = (arm.x * way.x + arm.y * way.y) / SEGMENT_METRES;
    const float reach = length_of(minus(near.max, near.min)) / SEGMENT_METRES;
    const int32_t last = (int32_t)clamp(nearest + reach, 0, count);
    for (int32_t i = (int32_t)clamp(nearest - reach, 0, count); i < last; i++) {
        segment segment = {.from = between(from, to, (float)i / count),
                           .to = between(from, to, (float)(i + 1) / count),
                           .normal = {way.y, -way.x},
                           .depth = SOIL_METRES};
        vec2 middle = between(segment.from, segment.to, 0.5f);
        vec2 outside = plus(middle, times(segment.normal, 0.03f));
        if (!contains(near, middle) || inside_any(solids, outside)) {
            continue;
        }
        while (segment.depth > 0.1f &&
               !inside_any(solids, moved(middle, 0, 0.02f - segment.depth))) {
            segment.depth /= 2;
        }
        segment.surface = surface_of(terrain, shape, outside);
        segment.speed = shape->conveyor;
        visit(scene, &segment);
    }
}

static void visit_segments(const scene *scene, const terrain *terrain, segment_fn *visit) {
    for (size_t i = 0; i < terrain->solids.count; i++) {
        for (int32_t edge = 0; edge < terrain->solids.shapes[i]->point_count; edge++) {
            visit_edge(scene, terrain, terrain->solids.shapes[i], edge, visit);
        }
    }
}

static bool is_floor(const segment *segment) {
    return segment->normal.y > 0.5f;
}

static void paint_soil(const scene *scene, const segment *segment) {
    vec2 in = is_floor(segment) ? xy(0, -segment->depth) : times(segment->normal, -0.3f);
    colour edge = faded(SOIL, is_floor(segment) ? 1 : 0.8f);
    paint_quad(scene->canvas,
               (vec2[]){segment->from, segment->to, plus(segment->to, in), plus(segment->from, in)},
               (colour[]){edge, edge, faded(SOIL, 0), faded(SOIL, 0)});
    vec2 rim = times(segment->normal, -0.025f);
    paint_limb(scene->canvas, plus(segment->from, rim), plus(segment->to, rim), 0.035f, 0.035f,
               segment->surface == RIVERBED && is_floor(segment) ? 0xb79a86FF : 0x4a3c76FF);
}

static void paint_plants(const scene *scene, vec2 root, int32_t seed) {
    float sway = 0.05f * sinf(scene->seconds * 1.8f + root.x * 0.9f);
    float chance = noise(seed, 1);
    if (chance < 0.5f) {
        for (int32_t blade = -1; blade <= 1; blade++) {
            vec2 foot = moved(root, 0.06f * (float)blade, -0.03f);
            vec2 tip = moved(foot, 0.07f * (float)blade + sway, 0.14f + 0.17f * noise(seed, blade));
            paint_triangle(scene->canvas, moved(foot, -0.035f, 0), moved(foot, 0.035f, 0), tip,
                           blade ? GRASS : 0x62cfa2FF);
        }
    } else if (chance > 0.91f) {
        vec2 head = moved(root, sway, 0.24f + 0.14f * noise(seed, 2));
        paint_line(scene->canvas, root, head, 0.03f, GRASS);
        paint_circle(scene->canvas, head, 0.07f, chance > 0.955f ? 0xffa3c0FF : 0xd9d2ffFF);
        paint_circle(scene->canvas, head, 0.028f, EMBER);
    }
}

static int32_t seed_of(const segment *segment) {
    return (int32_t)floorf((segment->from.x + segment->to.x) * 2 + segment->from.y * 37);
}

static void paint_ice(const scene *scene, const segment *segment) {
    const colour frost = 0xa8e4ffFF;
    const vec2 middle = between(segment->from, segment->to, noise(seed_of(segment), 7));
    paint_quad(scene->canvas,
               (vec2[]){segment->from, segment->to, moved(segment->to, 0, -0.7f),
                        moved(segment->from, 0, -0.7f)},
               (colour[]){frost, frost, 0x4a78d000, 0x4a78d000});
    paint_line(scene->canvas, moved(middle, 0.05f, -0.08f), moved(middle, -0.1f, -0.3f), 0.04f,
               faded(WHITE, 0.5f));
}

// A wheel and an arrow to each segment, and the arrow moves as fast as what stands on it.
static void paint_belt(const scene *scene, const segment *segment) {
    canvas *canvas = scene->canvas;
    const float side = segment->speed < 0 ? -1 : 1;
    const float turns = scene->seconds * segment->speed / SEGMENT_METRES;
    const vec2 axle = moved(between(segment->from, segment->to, 0.5f), 0, -0.46f);
    const vec2 spoke = polar(-turns * TURN / 3, 0.15f);
    const vec2 tip = moved(between(segment->to, segment->from, fraction_of(turns)), 0, -0.13f);
    paint_circle(canvas, axle, 0.2f, STONE);
    paint_line(canvas, minus(axle, spoke), plus(axle, spoke), 0.06f, MIST);
    paint_triangle(canvas, moved(tip, 0.08f * side, 0), moved(tip, -0.08f * side, 0.08f),
                   moved(tip, -0.08f * side, -0.08f), EMBER);
}

static void paint_turf(const scene *scene, const segment *segment) {
    int32_t seed = seed_of(segment);
    vec2 middle = between(segment->from, segment->to, 0.3f + 0.4f * noise(seed, 3));
    if (segment->normal.y < -0.5f && noise(seed, 4) < 0.5f) {
        float sway = 0.05f * sinf(scene->seconds * 1.3f + middle.x * 2);
        paint_limb(scene->canvas, middle, moved(middle, sway, -0.2f - 0.5f * noise(seed, 5)),
                   0.035f, 0.015f, 0x27766fFF);
    }
    if (is_floor(segment) && segment->surface == ICE) {
        paint_ice(scene, segment);
    } else if (is_floor(segment) && segment->surface == BELT) {
        paint_line(scene->canvas, moved(segment->from, 0, -0.13f), moved(segment->to, 0, -0.13f),
                   0.26f, SOIL);
    }
    if (!is_floor(segment) || segment->surface != TURF) {
        return;
    }
    if (segment->depth >= 0.5f) {
        paint_circle(scene->canvas, moved(middle, 0, -0.17f), 0.11f + 0.07f * noise(seed, 6),
                     0x27766fFF);
    }
    paint_limb(scene->canvas, moved(segment->from, 0, -0.1f), moved(segment->to, 0, -0.1f), 0.11f,
               0.11f, GRASS);
    paint_plants(scene, middle, seed);
}

static void paint_highlight(const scene *scene, const segment *segment) {
    static const colour lights[] = {[TURF] = MINT, [ICE] = WHITE, [BELT] = MIST};
    if (!is_floor(segment) || segment->surface == RIVERBED) {
        return;
    }
    paint_limb(scene->canvas, moved(segment->from, 0, -0.02f), moved(segment->to, 0, -0.02f),
               0.035f, 0.035f, lights[segment->surface]);
    if (segment->surface == BELT) {
        paint_belt(scene, segment);
    }
}

static void paint_pebbles(const scene *scene, shape_list solids) {
    const bounds view = grown(scene->view, 1);
    for (int32_t x = (int32_t)floorf(view.min.x); (float)x < view.max.x; x++) {
        for (int32_t y = (int32_t)floorf(view.min.y); (float)y < view.max.y; y++) {
            vec2 at = {(float)x + 0.3f + 0.4f * noise(x, y + 7), (float)y + 0.4f};
            if (noise(x, y) < 0.24f && inside_any(solids, moved(at, -0.28f, 0.2f)) &&
                inside_any(solids, moved(at, 0.28f, 0.2f)) &&
                inside_any(solids, moved(at, 0, -0.2f))) {
                float size = 0.1f + 0.16f * noise(x + 7, y);
                paint_ellipse(scene->canvas, at, xy(size, size * 0.62f), 0x6a58a826);
            }
        }
    }
}

void terrain_paint(const scene *scene, const actl_level *level,
                   const actl_level_shape *const *solids, size_t solid_count,
                   const actl_level_shape *const *water, size_t water_count) {
    const terrain terrain = {level, {solids, solid_count}, {water, water_count}};
    const bounds near = grown(scene->view, 1);
    for (size_t i = 0; i < solid_count; i++) {
        const actl_level_shape *shape = solids[i];
        if (shape->is_box) {
            bounds cut = {{fmaxf(shape->min.x, near.min.x), fmaxf(shape->min.y, near.min.y)},
                          {fminf(shape->max.x, near.max.x), fminf(shape->max.y, near.max.y)}};
            if (cut.min.x < cut.max.x && cut.min.y < cut.max.y) {
                paint_box(scene->canvas, cut, EARTH);
            }
        } else {
            paint_flat(scene->canvas, shape->points, shape->point_count, EARTH);
        }
    }
    visit_segments(scene, &terrain, paint_soil);
    paint_pebbles(scene, terrain.solids);
    visit_segments(scene, &terrain, paint_turf);
    visit_segments(scene, &terrain, paint_highlight);
}
