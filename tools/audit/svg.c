// An audit drawn over its level, with a key above it. Rooms are drawn one below the other.
#include "level/describe.h"
#include "report.h"
#include "tool.h"

#include <actionctl/rooms.h>
#include <math.h>

// In metres.
static const float key_width = 46;
static const float key_height = 2;
static const float heading_height = 1.5F;

#define GREEN "#128a3e"
#define RED "#d4141e"
#define ORANGE "#e07000"

/// Starts a line of text, which the caller ends with "</text>".
static void begin_text(FILE *file, actl_vec2 place, const char *colour, const char *anchor) {
    tool_svg_point(file, "<text transform=\"translate(", place);
    fprintf(file,
            ") scale(0.05,-0.05)\" font-family=\"sans-serif\" font-size=\"13\" fill-opacity=\"1\" "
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

/// Draws the mark for a finding, and returns its colour.
static const char *draw_mark(FILE *file, const actl_finding *finding) {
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
        draw_ring(file, "unreached", middle, radius + 0.15F, RED, 0.2F);
        return RED;
    }
    draw_ring(file, "reached", middle, radius, GREEN, 0.08F);
    return GREEN;
}

static void draw_finding(FILE *file, const actl_finding *finding) {
    const char *colour = draw_mark(file, finding);
    const char *label = finding->kind == ACTL_FINDING_TRAP ? "trap" : finding->name;
    if (audit_is_fault(finding) || finding->kind == ACTL_FINDING_SKIPPED_TRIGGER) {
        const float lift = finding->kind == ACTL_FINDING_TRAP ? 1.3F : 0.6F;
        begin_text(file, (actl_vec2){audit_place_of(finding).x, finding->bounds.max.y + lift},
                   colour, "middle");
        tool_svg_text(file, label);
        fputs("</text>\n", file);
    }
}

static void draw_footing(FILE *file, actl_vec2 feet, bool doomed) {
    draw_ring(file, doomed ? "doomed" : "footing", (actl_vec2){feet.x, feet.y + 0.12F}, 0.05F,
              doomed ? RED : GREEN, 0.1F);
}

static void draw_key(FILE *file, actl_vec2 place) {
    static const struct {
        actl_finding_kind kind;
        int32_t way;
        const char *text;
        float width;
    } entries[] = {{ACTL_FINDING_OBJECT, 0, "reached", 5},
                   {ACTL_FINDING_OBJECT, -1, "no way found", 6.5F},
                   {ACTL_FINDING_TRAP, 0, "trap", 4.5F},
                   {ACTL_FINDING_MAP_EDGE, 0, "leaves the map", 7},
                   {ACTL_FINDING_SKIPPED_TRIGGER, 0, "can be skipped", 7}};
    for (size_t i = 0; i < TOOL_COUNT(entries); i++) {
        const float half = entries[i].kind == ACTL_FINDING_TRAP ? 0 : 0.25F;
        const float y = entries[i].kind == ACTL_FINDING_TRAP ? place.y - 0.5F : place.y;
        fputs("<g class=\"key\">", file);
        draw_mark(file, &(actl_finding){
                            .kind = entries[i].kind,
                            .name = "right",
                            .way = entries[i].way,
                            .bounds = {{place.x - half, y - half}, {place.x + half, y + half}}});
        begin_text(file, (actl_vec2){place.x + 0.9F, place.y - 0.2F}, "#222", "start");
        fprintf(file, "%s</text></g>\n", entries[i].text);
        place.x += entries[i].width;
    }
    for (int doomed = 0; doomed < 2; doomed++) {
        draw_footing(file, (actl_vec2){place.x, place.y - 0.12F}, doomed);
        begin_text(file, (actl_vec2){place.x + 0.4F, place.y - 0.2F}, "#222", "start");
        fprintf(file, "%s</text>\n", doomed ? "leads only to a trap" : "can stand here");
        place.x += 6.5F;
    }
}

static void draw_room(FILE *file, const actl_audit *audit, const actl_level *room) {
    level_draw_svg(file, room);
    // A place that is doomed in one state of the level is drawn over what it is in the others.
    for (int doomed = 0; doomed < 2; doomed++) {
        for (size_t i = 0; i < audit->footing_count; i++) {
            if (audit->footings[i].room == room && audit->footings[i].doomed == doomed) {
                draw_footing(file, audit->footings[i].feet, doomed);
            }
        }
    }
    for (size_t i = 0; i < audit->finding_count; i++) {
        if (audit->findings[i].room == room) {
            draw_finding(file, &audit->findings[i]);
        }
    }
}

/// Goes through the rooms from the top, and draws them if `file` is given. Returns the size of all.
static actl_vec2 lay_out_rooms(FILE *file, const audit_report *report) {
    actl_vec2 size = {key_width, key_height};
    for (size_t i = 0; i < actl_level_room_count(report->level); i++) {
        const actl_level *room = actl_level_room_at(report->level, i);
        if (!room) {
            continue;
        }
        const actl_bounds view = level_svg_bounds(room);
        const char *name = actl_level_room_name(room);
        size.y += name ? heading_height : 0;
        if (file && name) {
            begin_text(file, (actl_vec2){1, -size.y}, "#222", "start");
            tool_svg_text(file, name);
            fputs("</text>\n", file);
        }
        if (file) {
            tool_svg_point(file, "<g transform=\"translate(",
                           (actl_vec2){-view.min.x, -size.y - view.max.y});
            fputs(")\">\n", file);
            draw_room(file, report->audit, room);
            fputs("</g>\n", file);
        }
        size =
            (actl_vec2){fmaxf(size.x, view.max.x - view.min.x), size.y + view.max.y - view.min.y};
    }
    return size;
}

void audit_write_svg(FILE *file, const void *subject) {
    const actl_vec2 size = lay_out_rooms(NULL, subject);
    level_begin_svg_view(file, (actl_bounds){{0, -size.y}, {size.x, 0}});
    fprintf(file,
            "<rect y=\"%.2f\" width=\"%.2f\" height=\"%.2f\" fill=\"#fff\" fill-opacity=\"1\"/>\n",
            (double)-size.y, (double)size.x, (double)size.y);
    draw_key(file, (actl_vec2){1.5F, -key_height / 2});
    lay_out_rooms(file, subject);
    level_end_svg(file);
}
