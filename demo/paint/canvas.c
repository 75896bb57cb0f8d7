#include "paint/canvas.h"

void canvas_begin(canvas *canvas, SDL_Renderer *renderer) {
    int width = 1;
    int height = 1;
    SDL_GetRendererOutputSize(renderer, &width, &height);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    canvas->renderer = renderer;
    canvas->pixels = xy((float)SDL_max(width, 1), (float)SDL_max(height, 1));
    canvas->transform = (transform){.x_axis = {1, 0}, .y_axis = {0, 1}};
    canvas->wash = 0;
    canvas->opacity = 1;
    canvas->batches = 0;
    canvas->texture = NULL;
}

void canvas_flush(canvas *canvas) {
    if (canvas->index_count > 0) {
        SDL_RenderGeometry(canvas->renderer, canvas->texture, canvas->vertices,
                           canvas->vertex_count, canvas->indices, canvas->index_count);
        canvas->batches++;
    }
    canvas->vertex_count = 0;
    canvas->index_count = 0;
}

vec2 transform_point(const transform *transform, vec2 point) {
    return plus(transform->origin,
                plus(times(transform->x_axis, point.x), times(transform->y_axis, point.y)));
}

float transform_scale(const transform *transform) {
    return length_of(transform->y_axis);
}

transform canvas_enter(canvas *canvas, vec2 at, float angle, vec2 scale) {
    const transform outer = canvas->transform;
    const transform turn = {.x_axis = outer.x_axis, .y_axis = outer.y_axis};
    const vec2 along = polar(angle, 1);
    canvas->transform = (transform){
        .x_axis = transform_point(&turn, times(along, scale.x)),
        .y_axis = transform_point(&turn, times(xy(-along.y, along.x), scale.y)),
        .origin = transform_point(&outer, at),
    };
    return outer;
}

// Makes room for a shape, and returns the index of its first vertex.
static int reserve(canvas *canvas, SDL_Texture *texture, int vertices) {
    enum { MOST_INDICES_A_VERTEX = 6 };
    if (texture != canvas->texture || canvas->vertex_count + vertices > CANVAS_VERTICES ||
        canvas->index_count + MOST_INDICES_A_VERTEX * vertices > CANVAS_INDICES) {
        canvas_flush(canvas);
        canvas->texture = texture;
    }
    return canvas->vertex_count;
}

static SDL_Color shade(const canvas *canvas, colour paint) {
    if (canvas->wash & 255) {
        colour toward = (canvas->wash & 0xffffff00U) | (paint & 255);
        paint = mixed(paint, toward, (float)(canvas->wash & 255) / 255);
    }
    return (SDL_Color){(Uint8)(paint >> 24), (Uint8)(paint >> 16), (Uint8)(paint >> 8),
                       (Uint8)((float)(paint & 255) * canvas->opacity)};
}

static SDL_Vertex *add_vertex(canvas *canvas, vec2 pixel, SDL_Color paint) {
    SDL_Vertex *vertex = &canvas->vertices[canvas->vertex_count++];
    *vertex = (SDL_Vertex){.position = {pixel.x, pixel.y}, .color = paint};
    return vertex;
}

static void add_triangle(canvas *canvas, int a, int b, int c) {
    canvas->indices[canvas->index_count++] = a;
    canvas->indices[canvas->index_count++] = b;
    canvas->indices[canvas->index_count++] = c;
}

static void add_quad(canvas *canvas, int a, int b, int c, int d) {
    add_triangle(canvas, a, b, c);
    add_triangle(canvas, a, c, d);
}

static void corners_of(bounds box, vec2 corners[4]) {
    corners[0] = box.min;
    corners[1] = xy(box.max.x, box.min.y);
    corners[2] = box.max;
    corners[3] = xy(box.min.x, box.max.y);
}

void paint_quad(canvas *canvas, const vec2 corners[4], const colour colours[4]) {
    int first = reserve(canvas, NULL, 4);
    for (int i = 0; i < 4; i++) {
        add_vertex(canvas, transform_point(&canvas->transform, corners[i]),
                   shade(canvas, colours[i]));
    }
    add_quad(canvas, first, first + 1, first + 2, first + 3);
}

void paint_gradient(canvas *canvas, bounds box, colour at_min_y, colour at_max_y) {
    vec2 corners[4];
    corners_of(box, corners);
    paint_quad(canvas, corners, (colour[]){at_min_y, at_min_y, at_max_y, at_max_y});
}

void paint_box(canvas *canvas, bounds box, colour paint) {
    paint_gradient(canvas, box, paint, paint);
}

void paint_flat(canvas *canvas, const vec2 *points, int count, colour paint) {
    int first = reserve(canvas, NULL, count);
    SDL_Color fill = shade(canvas, paint);
    for (int i = 0; i < count; i++) {
        add_vertex(canvas, transform_point(&canvas->transform, points[i]), fill);
        if (i >= 2) {
            add_triangle(canvas, first, first + i - 1, first + i);
        }
    }
}

void paint_image(canvas *canvas, SDL_Texture *texture, bounds source, const vec2 corners[4],
                 colour tint) {
    int first = reserve(canvas, texture, 4);
    vec2 texels[4];
    corners_of(source, texels);
    for (int i = 0; i < 4; i++) {
        // Whole pixels, so that tiles meet exactly and letters stay sharp.
        vec2 pixel = transform_point(&canvas->transform, corners[i]);
        pixel = xy(floorf(pixel.x + 0.5f), floorf(pixel.y + 0.5f));
        add_vertex(canvas, pixel, shade(canvas, tint))->tex_coord =
            (SDL_FPoint){texels[i].x, texels[i].y};
    }
    add_quad(canvas, first, first + 1, first + 2, first + 3);
}

void paint_polygon(canvas *canvas, const vec2 *points, int count, colour paint) {
    if (count < 3 || count > CANVAS_MAX_POINTS) {
        return;
    }
    vec2 pixels[CANVAS_MAX_POINTS];
    for (int i = 0; i < count; i++) {
        pixels[i] = transform_point(&canvas->transform, points[i]);
    }
    float area = 0;
    vec2 middle = {0, 0};
    vec2 normals[CANVAS_MAX_POINTS];
    for (int i = 0; i < count; i++) {
        vec2 edge = minus(pixels[(i + 1) % count], pixels[i]);
        vec2 arm = minus(pixels[i], pixels[0]);
        area += arm.x * edge.y - arm.y * edge.x;
        normals[i] = unit(xy(edge.y, -edge.x));
        middle = plus(middle, times(pixels[i], 1 / (float)count));
    }

    // Each corner becomes a solid vertex half a pixel in, and a clear one half a pixel out.
    int first = reserve(canvas, NULL, 2 * count + 1);
    SDL_Color fill = shade(canvas, paint);
    SDL_Color clear = {fill.r, fill.g, fill.b, 0};
    for (int i = 0; i < count; i++) {
        int previous = (i + count - 1) % count;
        vec2 out = between(normals[previous], normals[i], 0.5f);
        float mitre = 1 / fmaxf(out.x * out.x + out.y * out.y, 0.25f);
        out = times(out, copysignf(0.5f, area) * mitre);
        add_vertex(canvas, minus(pixels[i], out), fill);
        add_vertex(canvas, plus(pixels[i], out), clear);
        int here = first + 2 * i;
        int before = first + 2 * previous;
        add_quad(canvas, before, before + 1, here + 1, here);
        add_triangle(canvas, first + 2 * count, before, here);
    }
    // A fan from a corner has right triangles, which SDL's software renderer takes for rectangles.
    add_vertex(canvas, middle, fill);
}

void paint_triangle(canvas *canvas, vec2 a, vec2 b, vec2 c, colour paint) {
    paint_polygon(canvas, (vec2[]){a, b, c}, 3, paint);
}

// Enough sides for a quarter circle to look round at its size on the screen.
static int quarter_sides(const canvas *canvas, float radius) {
    float pixels = fabsf(radius) * transform_scale(&canvas->transform);
    return (int)clamp(sqrtf(pixels) * 1.2f, 2, 14);
}

void paint_ellipse(canvas *canvas, vec2 centre, vec2 radii, colour paint) {
    vec2 points[CANVAS_MAX_POINTS];
    int count = 4 * quarter_sides(canvas, fmaxf(radii.x, radii.y));
    for (int i = 0; i < count; i++) {
        vec2 way = polar(TURN * (float)i / (float)count, 1);
        points[i] = moved(centre, way.x * radii.x, way.y * radii.y);
    }
    paint_polygon(canvas, points, count, paint);
}

void paint_circle(canvas *canvas, vec2 centre, float radius, colour paint) {
    paint_ellipse(canvas, centre, xy(radius, radius), paint);
}

static int add_arc(vec2 *points, vec2 centre, float radius, float from, float sweep, int sides) {
    for (int i = 0; i <= sides; i++) {
        points[i] = plus(centre, polar(from + sweep * (float)i / (float)sides, radius));
    }
    return sides + 1;
}

void paint_round_box(canvas *canvas, bounds box, float radius, colour paint) {
    vec2 size = minus(box.max, box.min);
    radius = fminf(radius, 0.49f * fminf(size.x, size.y));
    vec2 centres[4];
    corners_of(grown(box, -radius), centres);
    vec2 points[CANVAS_MAX_POINTS];
    int count = 0;
    for (int i = 0; i < 4; i++) {
        count += add_arc(points + count, centres[i], radius, HALF_TURN + (float)i * TURN / 4,
                         TURN / 4, quarter_sides(canvas, radius));
    }
    paint_polygon(canvas, points, count, paint);
}

void paint_limb(canvas *canvas, vec2 from, vec2 to, float from_radius, float to_radius,
                colour paint) {
    float angle = atan2f(to.y - from.y, to.x - from.x);
    int sides = 2 * quarter_sides(canvas, fmaxf(from_radius, to_radius));
    vec2 points[CANVAS_MAX_POINTS];
    int count = add_arc(points, from, from_radius, angle + TURN / 4, HALF_TURN, sides);
    count += add_arc(points + count, to, to_radius, angle - TURN / 4, HALF_TURN, sides);
    paint_polygon(canvas, points, count, paint);
}

void paint_line(canvas *canvas, vec2 from, vec2 to, float width, colour paint) {
    vec2 way = times(unit(minus(to, from)), width / 2);
    vec2 side = xy(-way.y, way.x);
    paint_polygon(canvas,
                  (vec2[]){plus(from, side), minus(from, side), minus(to, side), plus(to, side)}, 4,
                  paint);
}

void paint_outline(canvas *canvas, const vec2 *points, int count, float width, colour paint) {
    for (int i = 0; i < count; i++) {
        paint_line(canvas, points[i], points[(i + 1) % count], width, paint);
    }
}

void paint_frame(canvas *canvas, bounds box, float width, colour paint) {
    vec2 corners[4];
    corners_of(box, corners);
    paint_outline(canvas, corners, 4, width, paint);
}

void paint_ring(canvas *canvas, vec2 centre, float radius, float width, colour paint) {
    vec2 points[CANVAS_MAX_POINTS];
    int sides = 4 * quarter_sides(canvas, radius);
    add_arc(points, centre, radius, 0, TURN, sides);
    paint_outline(canvas, points, sides, width, paint);
}

void paint_glow(canvas *canvas, vec2 centre, float radius, colour paint) {
    enum { SIDES = 20, RINGS = 4 };
    int first = reserve(canvas, NULL, 1 + SIDES * RINGS);
    add_vertex(canvas, transform_point(&canvas->transform, centre), shade(canvas, paint));
    for (int ring = 0; ring < RINGS; ring++) {
        float reach = (float)(ring + 1) / RINGS;
        SDL_Color light = shade(canvas, faded(paint, (1 - reach) * (1 - reach)));
        int outer = first + 1 + ring * SIDES;
        for (int i = 0; i < SIDES; i++) {
            vec2 point = plus(centre, polar(TURN * (float)i / SIDES, radius * reach));
            add_vertex(canvas, transform_point(&canvas->transform, point), light);
            int next = (i + 1) % SIDES;
            if (ring == 0) {
                add_triangle(canvas, first, outer + i, outer + next);
            } else {
                add_quad(canvas, outer - SIDES + i, outer + i, outer + next, outer - SIDES + next);
            }
        }
    }
}
