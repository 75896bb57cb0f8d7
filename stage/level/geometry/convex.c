// Cuts outlines into convex pieces: polygons by clipping ears, and lines into thin strips.
#include "geometry/geometry.h"

#include <float.h>
#include <math.h>
#include <string.h>

/// Of the strip that stands for a line, in metres.
static const double line_thickness = 1.0 / 32;

/// A shorter segment, in metres, is a slip of the mouse.
static const double least_length = 1.0 / 256;

/// Twice the area of the triangle, positive if it turns counter-clockwise.
static double cross(actl_vec2 a, actl_vec2 b, actl_vec2 c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static bool same_point(actl_vec2 a, actl_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

/// Whether only rounding keeps three points off one line, as it does in a rotated outline.
static bool are_collinear(actl_vec2 a, actl_vec2 b, actl_vec2 c) {
    const double longest = fmax(fabs((double)b.x - a.x) + fabs((double)b.y - a.y),
                                fabs((double)c.x - b.x) + fabs((double)c.y - b.y));
    const double rounding = FLT_EPSILON * (fabsf(b.x) + fabsf(b.y) + longest);
    return fabs(cross(a, b, c)) <= 2 * longest * fmin(rounding, least_length / 8);
}

/// Removes repeated points, and those on a line with their neighbours.
static size_t simplify(actl_vec2 *points, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        while (kept >= 2 && are_collinear(points[kept - 2], points[kept - 1], points[i])) {
            kept--;
        }
        if (kept == 0 || !same_point(points[kept - 1], points[i])) {
            points[kept++] = points[i];
        }
    }
    while (kept >= 3) {
        if (are_collinear(points[kept - 1], points[0], points[1])) {
            points[0] = points[kept - 1];
        } else if (!are_collinear(points[kept - 2], points[kept - 1], points[0])) {
            break;
        }
        kept--;
    }
    return kept;
}

static void wind_counter_clockwise(actl_vec2 *points, size_t count) {
    double area = 0;
    for (size_t i = 2; i < count; i++) {
        area += cross(points[0], points[i - 1], points[i]);
    }
    for (size_t i = 0; area < 0 && i < count / 2; i++) {
        const actl_vec2 swapped = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = swapped;
    }
}

typedef struct cutter {
    map_loader *loader;
    piece_list *pieces;
    map_place place;
    actl_vec2 *points; ///< What is left of the polygon.
    size_t count;
} cutter;

static void add_piece(cutter *cut, map_piece piece) {
    piece.count = (int32_t)simplify(piece.points, (size_t)piece.count);
    wind_counter_clockwise(piece.points, (size_t)piece.count);
    if (piece.count >= 3 && actli_load_reserve(cut->loader, LIMIT_PIECES, 1, cut->place)) {
        ACTLI_APPEND(&cut->loader->scratch, cut->pieces, piece);
    }
}

static actl_vec2 moved(actl_vec2 point, double x, double y) {
    return (actl_vec2){(float)(point.x + x), (float)(point.y + y)};
}

/// A strip lies under its line, and never juts out above the next one to trip a runner.
static void add_strip(cutter *cut, actl_vec2 from, actl_vec2 to) {
    const bool forward = from.x < to.x || (from.x == to.x && from.y < to.y);
    const actl_vec2 a = forward ? from : to;
    const actl_vec2 b = forward ? to : from;
    const double dx = (double)b.x - a.x;
    const double dy = (double)b.y - a.y;
    const double length = sqrt(dx * dx + dy * dy);
    const double depth = line_thickness;
    if (length < least_length) {
        return;
    }
    if (dy == 0) {
        add_piece(cut, (map_piece){.count = 4,
                                   .points = {moved(a, 0, -depth), moved(b, 0, -depth), b, a}});
    } else if (dx == 0) {
        add_piece(cut, (map_piece){
                           .count = 4,
                           .points = {moved(a, -depth / 2, -depth), moved(a, depth / 2, -depth),
                                      moved(b, depth / 2, -depth), moved(b, -depth / 2, -depth)}});
    } else {
        const double inset = fmin(depth, length / 3) / length;
        add_piece(cut, (map_piece){.count = 4,
                                   .points = {a, moved(a, (dx + dy) * inset, (dy - dx) * inset),
                                              moved(b, (dy - dx) * inset, -(dx + dy) * inset), b}});
    }
}

static void add_strips(cutter *cut, const actl_vec2 *points, size_t count, bool closed) {
    for (size_t i = 1; i < count + closed && actli_load_ok(cut->loader); i++) {
        add_strip(cut, points[i - 1], points[i % count]);
    }
}

static actl_vec2 corner(const cutter *cut, size_t index) {
    return cut->points[index < cut->count ? index : index % cut->count];
}

static bool crosses_itself(const cutter *cut) {
    for (size_t i = 0; i + 2 < cut->count; i++) {
        const actl_vec2 a = corner(cut, i);
        const actl_vec2 b = corner(cut, i + 1);
        if (!actli_load_reserve(cut->loader, LIMIT_CUTTING, cut->count - i, cut->place)) {
            return false;
        }
        for (size_t j = i + 2; j < cut->count; j++) {
            const actl_vec2 c = cut->points[j];
            const actl_vec2 d = corner(cut, j + 1);
            if (cross(a, b, c) * cross(a, b, d) < 0 && cross(c, d, a) * cross(c, d, b) < 0 &&
                !are_collinear(a, b, c) && !are_collinear(a, b, d) && !are_collinear(c, d, a) &&
                !are_collinear(c, d, b)) {
                return true;
            }
        }
    }
    return false;
}

/// Whether the triangle of the three corners from `first` on can be cut off.
static bool is_ear(const cutter *cut, size_t first) {
    const actl_vec2 a = corner(cut, first);
    const actl_vec2 b = corner(cut, first + 1);
    const actl_vec2 c = corner(cut, first + 2);
    if (cross(a, b, c) <= 0) {
        return cross(a, b, c) == 0;
    }
    if (!actli_load_reserve(cut->loader, LIMIT_CUTTING, cut->count, cut->place)) {
        return false;
    }
    for (size_t i = 0; i < cut->count; i++) {
        const actl_vec2 point = cut->points[i];
        if (cross(c, a, point) >= 0 && cross(a, b, point) >= 0 && cross(b, c, point) >= 0 &&
            !same_point(point, a) && !same_point(point, b) && !same_point(point, c)) {
            return false;
        }
    }
    return true;
}

/// Removes the corner after `first`, and returns where `first` now is.
static size_t clip(cutter *cut, size_t first) {
    const size_t tip = (first + 1) % cut->count;
    cut->count--;
    memmove(cut->points + tip, cut->points + tip + 1, (cut->count - tip) * sizeof *cut->points);
    return tip < first ? first - 1 : first;
}

/// Cuts off the ear at `first`, and the ears after it for as long as they stay one convex piece.
static size_t cut_piece(cutter *cut, size_t first) {
    map_piece piece = {
        .count = 3, .points = {corner(cut, first), corner(cut, first + 1), corner(cut, first + 2)}};
    const actl_vec2 *points = piece.points;
    const bool has_area = cross(points[0], points[1], points[2]) > 0;
    first = clip(cut, first);
    while (has_area && cut->count >= 3 && piece.count < ACTL_LEVEL_MAX_POINTS) {
        const actl_vec2 next = corner(cut, first + 2);
        if (cross(points[piece.count - 2], points[piece.count - 1], next) < 0 ||
            cross(next, points[0], points[1]) < 0 ||
            cross(points[0], points[piece.count - 1], next) <= 0 || !is_ear(cut, first)) {
            break;
        }
        piece.points[piece.count++] = next;
        first = clip(cut, first);
    }
    add_piece(cut, piece);
    return first;
}

static bool cut_polygon(cutter *cut) {
    size_t first = 0;
    for (size_t misses = 0; cut->count >= 3 && misses < cut->count;) {
        if (!actli_load_reserve(cut->loader, LIMIT_CUTTING, 1, cut->place)) {
            return false;
        }
        if (is_ear(cut, first)) {
            first = cut_piece(cut, first);
            misses = 0;
        } else {
            misses++;
        }
        first = (first + 1) % cut->count;
    }
    return cut->count < 3;
}

void actli_cut_outline(map_loader *loader, piece_list *pieces, map_outline outline,
                       map_place place) {
    cutter cut = {.loader = loader, .pieces = pieces, .place = place};
    if (outline.closed) {
        cut.points =
            actli_arena_copy(&loader->scratch, outline.points, outline.count, sizeof *cut.points);
        cut.count = cut.points ? simplify(cut.points, outline.count) : 0;
    }
    if (cut.count < 3) {
        // A rectangle of no height is a line too, there and back.
        const bool flat_box = outline.closed && outline.count == 4;
        add_strips(&cut, outline.points, flat_box ? 3 : outline.count, false);
        return;
    }
    const size_t earlier = pieces->count;
    wind_counter_clockwise(cut.points, cut.count);
    if (crosses_itself(&cut) || !cut_polygon(&cut)) {
        actli_load_warn(loader, place, "the polygon crosses itself, so only its outline collides");
        pieces->count = earlier;
        add_strips(&cut, outline.points, outline.count, true);
    }
}
