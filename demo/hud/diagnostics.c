// The errors of a failed reload, and the warnings about the game's files.
#include "hud/hud.h"

#include <stdio.h>
#include <string.h>

static const float TITLE_HEIGHT = 40;
static const float EXCERPT_HEIGHT = 28;
static const float MARGIN = 18;

static const char *next_character(const char *text) {
    text += *text != '\0';
    while (((unsigned char)*text & 0xc0) == 0x80) {
        text++;
    }
    return text;
}

static float width_between(pen pen, text_style style, const char *from, const char *to) {
    excerpt part;
    SDL_strlcpy(part.text, from, (size_t)(to - from) + 1);
    return text_width(pen, style, part.text);
}

excerpt diagnostics_excerpt(pen pen, text_style style, const actl_error *error) {
    const char *fault = error->excerpt;
    for (int32_t column = 1; column < error->excerpt_column && *fault; column++) {
        fault = next_character(fault);
    }
    const bool has_caret = error->excerpt_column > 0;
    const char *start = error->excerpt + strspn(error->excerpt, " \t");
    start = has_caret && fault < start ? fault : start;
    // Characters differ in width even in this face, so the caret's place is measured.
    while (start < fault && width_between(pen, style, start, fault) > 0.7f * style.max_width) {
        start = next_character(start);
    }
    excerpt shown = {0};
    SDL_strlcpy(shown.text, start, sizeof shown.text);
    if (has_caret) {
        shown.caret_left = width_between(pen, style, start, fault);
        shown.caret_width =
            fmaxf(width_between(pen, style, fault, next_character(fault)), style.size / 2);
    }
    return shown;
}

// Returns its height. Unless `drawn`, it only measures.
static float paint_diagnostic(const hud_frame *frame, vec2 at, const actl_error *error,
                              colour accent, bool drawn) {
    const float width = frame->free_width - 48 - 2 * MARGIN;
    actl_error plain = *error;
    const char *slash = strrchr(error->file, '/');
    SDL_strlcpy(plain.file, slash ? slash + 1 : error->file, sizeof plain.file);
    plain.excerpt[0] = '\0';
    char text[sizeof plain];
    actl_error_format(&plain, text, sizeof text);
    const text_style prose = {FACE_PLAIN, 14, CREAM, 0, width};
    const float height = text_wrap(frame->pen, at, prose, text, drawn ? SIZE_MAX : 0).y;
    if (error->excerpt[0] && drawn) {
        const text_style code = {FACE_MONO, 14, AZURE, 0, width - MARGIN};
        const excerpt line = diagnostics_excerpt(frame->pen, code, error);
        const vec2 start = moved(at, MARGIN, height + 1);
        const vec2 tip = moved(start, line.caret_left + line.caret_width / 2, 17);
        text_write(frame->pen, start, code, line.text);
        if (line.caret_width > 0) {
            paint_triangle(frame->pen.canvas, tip, moved(tip, -5, 7), moved(tip, 5, 7), accent);
        }
    }
    return height + (error->excerpt[0] ? EXCERPT_HEIGHT : 0) + 4;
}

typedef const actl_error *diagnostic_fn(const hud_frame *frame, size_t index);

static const actl_error *error_at(const hud_frame *frame, size_t index) {
    return file_watcher_error(&frame->session->file_watcher, index);
}

static const actl_error *warning_at(const hud_frame *frame, size_t index) {
    const warning_log *log = frame->warnings;
    return index < SDL_min(log->count, SHOWN_WARNINGS) ? &log->shown[index] : NULL;
}

// Draws as many diagnostics as fit, and one at the least.
static void paint_panel(hud_frame *frame, diagnostic_fn *at, scroller *list, colour rim,
                        const char *title) {
    const float footer_height = 22;
    const float room = frame->hud->size.y - frame->free_top - 24 - footer_height;
    float height = TITLE_HEIGHT;
    size_t end = list->first;
    for (; at(frame, end); end++) {
        const float next = paint_diagnostic(frame, xy(0, 0), at(frame, end), rim, false);
        if (end > list->first && height + next > room) {
            break;
        }
        height += next;
    }
    list->has_more = at(frame, end) != NULL;
    const bool scrolls = list == &frame->hud->errors && (list->first > 0 || list->has_more);
    list->box = box_at(24, frame->free_top, frame->free_width - 48,
                       height + 8 + (scrolls ? footer_height : 0));
    frame->free_top = list->box.max.y + 12;

    hud_panel(frame->pen.canvas, list->box, rim);
    text_write(frame->pen, moved(list->box.min, MARGIN, 12),
               (text_style){FACE_BOLD, 16, rim, 0, frame->free_width - 84}, title);
    vec2 corner = moved(list->box.min, MARGIN, TITLE_HEIGHT);
    for (size_t i = list->first; i < end; i++) {
        corner.y += paint_diagnostic(frame, corner, at(frame, i), rim, true);
    }
    if (scrolls) {
        char text[96];
        snprintf(text, sizeof text, "These are errors %zu to %zu. The wheel scrolls.",
                 list->first + 1, end);
        text_write(frame->pen, corner, (text_style){FACE_BOLD, 13, rim, 0, 0}, text);
    }
}

void diagnostics_paint(hud_frame *frame) {
    char title[128];
    size_t errors = 0;
    while (error_at(frame, errors)) {
        errors++;
    }
    scroller *list = &frame->hud->errors;
    list->first = list->first < errors ? list->first : 0;
    if (errors > 0) {
        snprintf(title, sizeof title, "%zu error%s. The last good version keeps running.", errors,
                 errors > 1 ? "s" : "");
        paint_panel(frame, error_at, list, ROSE, title);
    }
    const size_t warnings = frame->warnings->count;
    if (warnings > 0) {
        const char *more = warnings > SHOWN_WARNINGS ? ". The terminal has them all." : "";
        snprintf(title, sizeof title, "%zu warning%s%s", warnings, warnings > 1 ? "s" : "", more);
        paint_panel(frame, warning_at, &(scroller){0}, EMBER, title);
    }
}
