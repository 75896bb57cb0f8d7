#include "scenery/terrain.h"

static const float PIECE_METRES = 0.5f;
static const float SOIL_METRES = 1.0f;

typedef struct shape_list {
    const actl_level_shape *const *shapes;
    size_t count;
} shape_list;

// A short stretch of a shape's outline that no other solid covers.
typedef struct piece {
    vec2 from, to, normal;
    bool wet;
    float depth; ///< How thick the ground is behind it, up to SOIL_METRES.
} piece;

typedef void piece_fn(const scene *scene, const piece *piece);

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

static void visit_edge(const scene *scene, shape_list solids, shape_list water, vec2 from, vec2 to,
                       piece_fn *visit) {
    const vec2 way = unit(minus(to, from));
    const bounds near = grown(scene->view, 1.5f);
    const float count = ceilf(length_of(minus(to, from)) / PIECE_METRES - 0.01f);

    // Only the stretch beside the view: an edge may be thousands of metres long.
    const vec2 arm = minus(centre_of(near), from);
    const float nearest = (arm.x * way.x + arm.y * way.y) / PIECE_METRES;
    const float reach = length_of(minus(near.max, near.min)) / PIECE_METRES;
    const int32_t last = (int32_t)clamp(nearest + reach, 0, count);
    for (int32_t i = (int32_t)clamp(nearest - reach, 0, count); i < last; i++) {
        piece piece = {.from = between(from, to, (float)i / count),
                       .to = between(from, to, (float)(i + 1) / count),
                       .normal = {way.y, -way.x},
                       .depth = SOIL_METRES};
        vec2 middle = between(piece.from, piece.to, 0.5f);
        vec2 outside = plus(middle, times(piece.normal, 0.03f));
        if (!contains(near, middle) || inside_any(solids, outside)) {
            continue;
        }
        while (piece.depth > 0.1f && !inside_any(solids, moved(middle, 0, 0.02f - piece.depth))) {
            piece.depth /= 2;
        }
        piece.wet = inside_any(water, outside);
        visit(scene, &piece);
    }
}

static void visit_pieces(const scene *scene, shape_list solids, shape_list water, piece_fn *visit) {
    for (size_t i = 0; i < solids.count; i++) {
        const actl_level_shape *shape = solids.shapes[i];
        for (int32_t j = 0; j < shape->point_count; j++) {
            visit_edge(scene, solids, water, shape->points[j],
                       shape->points[(j + 1) % shape->point_count], visit);
        }
    }
}

static bool is_floor(const piece *piece) {
    return piece->normal.y > 0.5f;
}

static void paint_soil(const scene *scene, const piece *piece) {
    vec2 in = is_floor(piece) ? xy(0, -piece->depth) : times(piece->normal, -0.3f);
    colour edge = faded(SOIL, is_floor(piece) ? 1 : 0.8f);
    paint_quad(scene->canvas,
               (vec2[]){piece->from, piece->to, plus(piece->to, in), plus(piece->from, in)},
               (colour[]){edge, edge, faded(SOIL, 0), faded(SOIL, 0)});
    vec2 rim = times(piece->normal, -0.025f);
    paint_limb(scene->canvas, plus(piece->from, rim), plus(piece->to, rim), 0.035f, 0.035f,
               piece->wet && is_floor(piece) ? 0xb79a86FF : 0x4a3c76FF);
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

static int32_t seed_of(const piece *piece) {
    return (int32_t)floorf((piece->from.x + piece->to.x) * 2 + piece->from.y * 37);
}

static void paint_turf(const scene *scene, const piece *piece) {
    int32_t seed = seed_of(piece);
    vec2 middle = between(piece->from, piece->to, 0.3f + 0.4f * noise(seed, 3));
    if (piece->normal.y < -0.5f && noise(seed, 4) < 0.5f) {
        float sway = 0.05f * sinf(scene->seconds * 1.3f + middle.x * 2);
        paint_limb(scene->canvas, middle, moved(middle, sway, -0.2f - 0.5f * noise(seed, 5)), 0.035f,
                   0.015f, 0x27766fFF);
    }
    if (!is_floor(piece) || piece->wet) {
        return;
    }
    if (piece->depth >= 0.5f) {
        paint_circle(scene->canvas, moved(middle, 0, -0.17f), 0.11f + 0.07f * noise(seed, 6),
                     0x27766fFF);
    }
    paint_limb(scene->canvas, moved(piece->from, 0, -0.1f), moved(piece->to, 0, -0.1f), 0.11f, 0.11f,
               GRASS);
    paint_plants(scene, middle, seed);
}

static void paint_turf_light(const scene *scene, const piece *piece) {
    if (is_floor(piece) && !piece->wet) {
        paint_limb(scene->canvas, moved(piece->from, 0, -0.02f), moved(piece->to, 0, -0.02f), 0.035f,
                   0.035f, MINT);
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

void terrain_paint(const scene *scene, const actl_level_shape *const *solids, size_t solid_count,
                   const actl_level_shape *const *water, size_t water_count) {
    const shape_list ground = {solids, solid_count};
    const shape_list pools = {water, water_count};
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
    visit_pieces(scene, ground, pools, paint_soil);
    paint_pebbles(scene, ground);
    visit_pieces(scene, ground, pools, paint_turf);
    visit_pieces(scene, ground, pools, paint_turf_light);
}
