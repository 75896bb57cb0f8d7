// An audit drawn over its level, with a key above it. Rooms are placed in rows, and a long one is
// cut into strips, so that the whole can be read on one screen.
#include "level/describe.h"
#include "report.h"
#include "tool.h"

#include <actionctl/rooms.h>
#include <math.h>
#include <string.h>

enum { RULER_METRES = 10, REMEMBERED_LABELS = 64 };

// In metres.
static const float key_width = 50;
static const float key_height = 2;
static const float row_width = 84;
static const float strip_overlap = 2;
static const float heading_height = 1.2F;
static const float ruler_size = 1.6F;
static const float headroom = 2; ///< For a label over the highest finding.
static const float label_height = 0.8F;
static const float letter_width = 0.37F;

/// The last labels of a room, which a new one must not cover.
typedef struct labels {
    actl_bounds boxes[REMEMBERED_LABELS];
    size_t count;
} labels;

/// Places panels in rows, from the top left.
typedef struct layout {
    FILE *file; ///< NULL while it only measures.
    actl_vec2 next, size;
    size_t panels;
} layout;

#define GREEN "#128a3e"
#define RED "#d4141e"
#define ORANGE "#c85a00"
#define GREY "#6a7080"

/// Starts a line of text, which the caller ends with "</text>".
static void begin_text(FILE *file, actl_vec2 place, const char *colour, const char *anchor) {
    tool_svg_point(file, "<text transform=\"translate(", place);
    fprintf(file,
            ") scale(0.05,-0.05)\" font-family=\"sans-serif\" font-size=\"13\" fill-opacity=\"1\" "
            "stroke=\"#fff\" stroke-width=\"3\" paint-order=\"stroke\" "
            "fill=\"%s\" text-anchor=\"%s\">",
            colour, anchor);
}

static void draw_ring(FILE *file, const char *class_name, actl_vec2 middle, float radius,
                      const char *colour, float width) {
    fprintf(file,
            "<circle class=\"%s\" cx=\"%.2f\" cy=\"%.2f\" r=\"%.2f\" fill=\"none\" stroke=\"%s\" "
            "stroke-width=\"%.2f\"/>\n",
            class_name, (double)middle.x, (double)middle.y, (double)radius, colour, (double)width);
}

static void draw_path(FILE *file, const char *class_name, actl_vec2 start, const char *moves,
                      const char *colour) {
    fprintf(file, "<path class=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"0.16\" d=\"",
            class_name, colour);
    tool_svg_point(file, "M", start);
    fprintf(file, " %s\"/>\n", moves);
}

/// Draws the mark for a finding of an audit that may not be `complete`, and returns its colour.
static const char *draw_mark(FILE *file, const actl_finding *finding, bool complete) {
    const actl_bounds box = finding->bounds;
    const actl_vec2 size = {box.max.x - box.min.x, box.max.y - box.min.y};
    const actl_vec2 middle = {box.min.x + size.x / 2, box.min.y + size.y / 2};
    const float radius = fminf(fmaxf(size.x, size.y) / 2, 1) + 0.2F;
    if (finding->kind == ACTL_FINDING_TRAP) {
        draw_path(file, "trap", middle, "m-0.5,0 l1,1 m0,-1 l-1,1", RED);
        return RED;
    }
    if (finding->kind == ACTL_FINDING_MAP_EDGE) {
        const bool left = finding->name[0] == 'l';
        draw_path(file, "map-exit", middle,
                  left ? "m1,0 h-1.4 m0.5,0.5 l-0.5,-0.5 l0.5,-0.5"
                       : "m-1,0 h1.4 m-0.5,0.5 l0.5,-0.5 l-0.5,-0.5",
                  ORANGE);
        return ORANGE;
    }
    if (finding->kind == ACTL_FINDING_SKIPPED_TRIGGER) {
        fprintf(file,
                "<rect class=\"skipped\" x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\" "
                "fill=\"none\" stroke=\"" ORANGE
                "\" stroke-width=\"0.12\" stroke-dasharray=\"0.3 0.2\"/>\n",
                (double)box.min.x, (double)box.min.y, (double)size.x, (double)size.y);
        return ORANGE;
    }
    if (finding->way < 0) {
        const char *colour = complete ? RED : GREY;
        draw_ring(file, complete ? "unreached" : "undecided", middle, radius + 0.15F, colour, 0.2F);
        return colour;
    }
    draw_ring(file, "reached", middle, radius, GREEN, 0.08F);
    return GREEN;
}

static bool covers_a_label(const labels *placed, actl_bounds box) {
    for (size_t i = 0; i < placed->count && i < REMEMBERED_LABELS; i++) {
        const actl_bounds other = placed->boxes[i];
        if (box.min.x < other.max.x && other.min.x < box.max.x && box.min.y < other.max.y &&
            other.min.y < box.max.y) {
            return true;
        }
    }
    return false;
}

/// Writes a label at a place or, if another is there, above it. It stays within the view's sides.
static void draw_label(FILE *file, labels *placed, actl_bounds view, actl_vec2 place,
                       const char *text, const char *colour) {
    const float half = (float)strlen(text) * letter_width / 2;
    place.x = fmaxf(fminf(place.x, view.max.x - half), view.min.x + half);
    actl_bounds box = {{place.x - half, place.y}, {place.x + half, place.y + label_height}};
    while (box.max.y + label_height < view.max.y && covers_a_label(placed, box)) {
        box.min.y = box.max.y;
        box.max.y += label_height;
    }
    placed->boxes[placed->count++ % REMEMBERED_LABELS] = box;
    begin_text(file, (actl_vec2){place.x, box.min.y}, colour, "middle");
    tool_svg_text(file, text);
    fputs("</text>\n", file);
}

static void draw_finding(FILE *file, labels *placed, actl_bounds view, actl_finding finding,
                         bool complete) {
    if (finding.kind == ACTL_FINDING_MAP_EDGE) {
        // A way may leave the map far above it.
        const actl_vec2 place = audit_place_of(&finding);
        finding.bounds.min = finding.bounds.max =
            (actl_vec2){fmaxf(fminf(place.x, view.max.x - 0.6F), view.min.x + 0.6F),
                        fminf(place.y + 0.5F, view.max.y - 1)};
    }
    const char *colour = draw_mark(file, &finding, complete);
    if (audit_is_fault(&finding) || finding.kind == ACTL_FINDING_SKIPPED_TRIGGER) {
        const bool is_trap = finding.kind == ACTL_FINDING_TRAP;
        const char *name = *finding.name ? finding.name : actl_role_name(finding.role);
        const actl_vec2 above = {audit_place_of(&finding).x,
                                 finding.bounds.max.y + (is_trap ? 1.3F : 0.6F)};
        draw_label(file, placed, view, above, is_trap ? "trap" : name, colour);
    }
}

static void draw_footing(FILE *file, actl_vec2 feet, bool doomed) {
    draw_ring(file, doomed ? "doomed" : "footing", (actl_vec2){feet.x, feet.y + 0.12F}, 0.05F,
              doomed ? RED : GREEN, 0.1F);
}

static void draw_key(FILE *file, actl_vec2 place, bool complete) {
    static const struct {
        actl_finding_kind kind;
        int32_t way;
        const char *text;
        float width;
    } entries[] = {{ACTL_FINDING_OBJECT, 0, "reached", 5},
                   {ACTL_FINDING_OBJECT, -1, "no way found", 7},
                   {ACTL_FINDING_TRAP, 0, "trap", 4.5F},
                   {ACTL_FINDING_MAP_EDGE, 0, "leaves the map", 7.5F},
                   {ACTL_FINDING_SKIPPED_TRIGGER, 0, "can be skipped", 7.5F}};
    for (size_t i = 0; i < ACTLI_COUNT(entries); i++) {
        const float half = entries[i].kind == ACTL_FINDING_TRAP ? 0 : 0.25F;
        const float y = entries[i].kind == ACTL_FINDING_TRAP ? place.y - 0.5F : place.y;
        fputs("<g class=\"key\">", file);
        draw_mark(
            file,
            &(actl_finding){.kind = entries[i].kind,
                            .name = "right",
                            .way = entries[i].way,
                            .bounds = {{place.x - half, y - half}, {place.x + half, y + half}}},
            complete);
        begin_text(file, (actl_vec2){place.x + 0.9F, place.y - 0.2F}, "#222", "start");
        const bool undecided = entries[i].way < 0 && !complete;
        fprintf(file, "%s</text></g>\n", undecided ? "out of budget" : entries[i].text);
        place.x += entries[i].width;
    }
    for (int doomed = 0; doomed < 2; doomed++) {
        draw_footing(file, (actl_vec2){place.x, place.y - 0.12F}, doomed);
        begin_text(file, (actl_vec2){place.x + 0.4F, place.y - 0.2F}, "#222", "start");
        fprintf(file, "%s</text>\n", doomed ? "leads only to a trap" : "can stand here");
        place.x += 6.5F;
    }
}

/// What is shown of a room. Walls may rise far above its map, and are cut off.
static actl_bounds view_of(const actl_audit *audit, const actl_level *room) {
    const actl_level_info *info = actl_level_get_info(room);
    actl_bounds view = level_svg_bounds(room);
    view.max.y = fmaxf(info->size.y, info->spawn.y) + 1;
    for (size_t i = 0; i < audit->finding_count; i++) {
        const actl_finding *finding = &audit->findings[i];
        if (finding->room == room && finding->kind != ACTL_FINDING_MAP_EDGE) {
            view.max.y = fmaxf(view.max.y, finding->bounds.max.y + headroom);
        }
    }
    return view;
}

/// Draws a room once, for each of its strips to use.
static void define_room(FILE *file, const actl_audit *audit, const actl_level *room) {
    fprintf(file, "<defs><g id=\"room-%d\">\n", (int)actl_level_room_index(room));
    level_draw_svg(file, room);
    // A place that is doomed in one state of the level is drawn over what it is in the others.
    for (int doomed = 0; doomed < 2; doomed++) {
        for (size_t i = 0; i < audit->footing_count; i++) {
            if (audit->footings[i].room == room && audit->footings[i].doomed == doomed) {
                draw_footing(file, audit->footings[i].feet, doomed);
            }
        }
    }
    labels placed = {0};
    const actl_bounds view = view_of(audit, room);
    for (size_t i = 0; i < audit->finding_count; i++) {
        if (audit->findings[i].room == room) {
            draw_finding(file, &placed, view, audit->findings[i], audit->complete);
        }
    }
    fputs("</g></defs>\n", file);
}

/// Numbers the bottom and the left side, so that a place in the report can be found.
static void draw_rulers(FILE *file, actl_bounds view) {
    const float longest = fmaxf(view.max.x - view.min.x, view.max.y - view.min.y);
    const int step = RULER_METRES * (1 + (int)(longest / (RULER_METRES * row_width)));
    for (int x = (int)ceilf(view.min.x / (float)step) * step; (float)x < view.max.x; x += step) {
        draw_path(file, "ruler", (actl_vec2){(float)x, view.min.y}, "v0.4", GREY);
        begin_text(file, (actl_vec2){(float)x, view.min.y - 0.7F}, GREY, "middle");
        fprintf(file, "%d</text>\n", x);
    }
    for (int y = (int)ceilf(view.min.y / (float)step) * step; (float)y < view.max.y; y += step) {
        draw_path(file, "ruler", (actl_vec2){view.min.x, (float)y}, "h0.4", GREY);
        begin_text(file, (actl_vec2){view.min.x - 0.2F, (float)y - 0.2F}, GREY, "end");
        fprintf(file, "%d</text>\n", y);
    }
}

static void place_panel(layout *page, const actl_level *room, actl_bounds view) {
    const char *name = actl_level_room_name(room);
    const float heading = name ? heading_height : 0;
    const float width = ruler_size + view.max.x - view.min.x;
    if (page->next.x > 0 && page->next.x + width > row_width) {
        page->next = (actl_vec2){0, page->size.y};
    }
    const actl_vec2 corner = {page->next.x + ruler_size, page->next.y + heading};
    page->next.x += width;
    page->size.x = fmaxf(page->size.x, page->next.x + ruler_size / 2);
    page->size.y = fmaxf(page->size.y, corner.y + view.max.y - view.min.y + ruler_size);
    FILE *file = page->file;
    if (!file) {
        return;
    }
    tool_svg_point(file, "<g transform=\"translate(",
                   (actl_vec2){corner.x - view.min.x, -corner.y - view.max.y});
    const size_t id = page->panels++;
    fprintf(file,
            ")\">\n<clipPath id=\"panel-%zu\"><rect x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" "
            "height=\"%.2f\"/></clipPath>\n<use xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
            "xlink:href=\"#room-%d\" clip-path=\"url(#panel-%zu)\"/>\n",
            id, (double)view.min.x, (double)view.min.y, (double)(view.max.x - view.min.x),
            (double)(view.max.y - view.min.y), (int)actl_level_room_index(room), id);
    draw_rulers(file, view);
    if (name) {
        begin_text(file, (actl_vec2){view.min.x + 1, view.max.y + 0.1F}, "#222", "start");
        tool_svg_text(file, name);
        fputs("</text>\n", file);
    }
    fputs("</g>\n", file);
}

/// Goes through the rooms, and draws them if `file` is given. Returns the size of all.
static actl_vec2 lay_out_rooms(FILE *file, const audit_report *report) {
    layout page = {.file = file, .next = {0, key_height}, .size = {key_width, key_height}};
    for (size_t i = 0; i < actl_level_room_count(report->level); i++) {
        const actl_level *room = actl_level_room_at(report->level, i);
        if (!room) {
            continue;
        }
        if (file) {
            define_room(file, report->audit, room);
        }
        // It is cut into no more strips than make a square.
        const actl_bounds view = view_of(report->audit, room);
        const float width = view.max.x - view.min.x - strip_overlap;
        const float square = ceilf(sqrtf(width / (view.max.y - view.min.y + ruler_size)));
        const int strips = (int)fmaxf(fminf(ceilf(width / row_width), square), 1);
        for (int strip = 0; strip < strips; strip++) {
            const float left = view.min.x + width * (float)strip / (float)strips;
            const float right = left + width / (float)strips + strip_overlap;
            place_panel(&page, room, (actl_bounds){{left, view.min.y}, {right, view.max.y}});
        }
    }
    return page.size;
}

void audit_write_svg(FILE *file, const void *subject) {
    const audit_report *report = subject;
    const actl_vec2 size = lay_out_rooms(NULL, report);
    level_begin_svg_view(file, (actl_bounds){{0, -size.y}, {size.x, 0}});
    fprintf(file,
            "<rect y=\"%.2f\" width=\"%.2f\" height=\"%.2f\" fill=\"#fff\" fill-opacity=\"1\"/>\n",
            (double)-size.y, (double)size.x, (double)size.y);
    draw_key(file, (actl_vec2){1.5F, -key_height / 2}, report->audit->complete);
    lay_out_rooms(file, report);
    level_end_svg(file);
}
