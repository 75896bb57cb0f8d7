// Shapes, gathered into batches of triangles. A batch ends only when it is full or the texture
// changes, so ten thousand characters take a handful of calls to the renderer.
#ifndef DEMO_CANVAS_H
#define DEMO_CANVAS_H

#include "paint/geometry.h"

#include <SDL.h>

enum { CANVAS_VERTICES = 16384, CANVAS_INDICES = 4 * CANVAS_VERTICES, CANVAS_MAX_POINTS = 64 };

/// Takes the coordinates of a drawing call to pixels.
typedef struct transform {
    vec2 x_axis, y_axis, origin;
} transform;

typedef struct canvas {
    SDL_Renderer *renderer;
    vec2 pixels; ///< The size of the picture.
    transform transform;
    colour wash;   ///< Every colour is mixed toward this one, by its alpha.
    float opacity; ///< Multiplies every colour's alpha.
    int batches;   ///< Sent since canvas_begin.
    SDL_Texture *texture;
    int vertex_count, index_count;
    SDL_Vertex vertices[CANVAS_VERTICES];
    int indices[CANVAS_INDICES];
} canvas;

/// Starts a picture, in pixels.
void canvas_begin(canvas *canvas, SDL_Renderer *renderer);

/// Sends what is gathered. Call it before drawing through the renderer itself.
void canvas_flush(canvas *canvas);

/// Moves the origin to `at`, then turns and scales about it. Returns the transform to put back.
transform canvas_enter(canvas *canvas, vec2 at, float angle, vec2 scale);

vec2 transform_point(const transform *transform, vec2 point);

/// Pixels to a unit.
float transform_scale(const transform *transform);

// These have hard edges, so neighbours meet without a seam.

void paint_quad(canvas *canvas, const vec2 corners[4], const colour colours[4]);
void paint_box(canvas *canvas, bounds box, colour paint);
void paint_gradient(canvas *canvas, bounds box, colour at_min_y, colour at_max_y);
void paint_flat(canvas *canvas, const vec2 *points, int count, colour paint);

/// `source` is in the texture's own coordinates, from 0 to 1.
void paint_image(canvas *canvas, SDL_Texture *texture, bounds source, const vec2 corners[4],
                 colour tint);

// These have edges smoothed over one pixel.

/// A convex polygon, in either winding.
void paint_polygon(canvas *canvas, const vec2 *points, int count, colour paint);
void paint_triangle(canvas *canvas, vec2 a, vec2 b, vec2 c, colour paint);
void paint_ellipse(canvas *canvas, vec2 centre, vec2 radii, colour paint);
void paint_circle(canvas *canvas, vec2 centre, float radius, colour paint);
void paint_round_box(canvas *canvas, bounds box, float radius, colour paint);

/// A stroke with round ends of two radii.
void paint_limb(canvas *canvas, vec2 from, vec2 to, float from_radius, float to_radius,
                colour paint);
void paint_line(canvas *canvas, vec2 from, vec2 to, float width, colour paint);
void paint_outline(canvas *canvas, const vec2 *points, int count, float width, colour paint);
void paint_frame(canvas *canvas, bounds box, float width, colour paint);
void paint_ring(canvas *canvas, vec2 centre, float radius, float width, colour paint);

/// Light that fades to nothing at `radius`.
void paint_glow(canvas *canvas, vec2 centre, float radius, colour paint);

#endif
