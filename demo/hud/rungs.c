// The rungs of the priority ladder: each action with why it won or lost. Neighbours that have no
// part in the tick's decision are folded into one row, which a click opens.
#include "hud/hud.h"

#include <stdio.h>
#include <string.h>

static const float NAME_LEFT = 46;
static const float REASON_LEFT = 172;
static const float ROW_HEIGHT = 20;

typedef struct layout {
    const hud_frame *frame;
    bounds box;
    float top;  ///< Of the next row.
    size_t row; ///< How many have come, shown or not.
    const actl_verdict *pointed;
} layout;

static bool is_relevant(const actl_verdict *verdict) {
    return verdict->won || verdict->holds || verdict->requested;
}

// Gives the next row its place. False if it is scrolled out of view.
static bool place_row(layout *layout, float height, bounds *row) {
    scroller *list = &layout->frame->hud->rungs;
    if (layout->row++ < list->first) {
        return false;
    }
    // The last line is kept for saying that there is more.
    list->has_more |= layout->top + height > layout->box.max.y - ROW_HEIGHT;
    if (list->has_more) {
        return false;
    }
    *row = box_at(layout->box.min.x - 6, layout->top, LADDER_INNER_WIDTH + 12, height);
    layout->top += height;
    return true;
}

static colour text_colour(const actl_verdict *verdict) {
    if (verdict->won) {
        return INK;
    }
    if (verdict->requested) {
        return ROSE;
    }
    return verdict->holds ? CREAM : MIST;
}

static void paint_rung(layout *layout, const actl_verdict *verdict) {
    const pen pen = layout->frame->pen;
    const colour paint = text_colour(verdict);
    const text_style name = {verdict->holds ? FACE_BOLD : FACE_PLAIN, 14, paint, 0,
                             REASON_LEFT - NAME_LEFT - 4};
    // A failed condition's values are left to the details.
    char why[512];
    const bool failed = verdict->outcome == ACTL_OUTCOME_CONDITION && *verdict->detail;
    snprintf(why, sizeof why, failed ? "needs %s" : "%s", failed ? verdict->detail : verdict->why);
    const text_style reason = {FACE_PLAIN, 14, paint, 0, LADDER_INNER_WIDTH - REASON_LEFT};
    const float text_height = fmaxf(text_wrap(pen, xy(0, 0), reason, why, 0).y,
                                    text_wrap(pen, xy(0, 0), name, verdict->name, 0).y);
    bounds row;
    if (!place_row(layout, fmaxf(text_height + 1, ROW_HEIGHT), &row)) {
        return;
    }
    const vec2 at = {layout->box.min.x, row.min.y + 1};
    if (verdict->won) {
        paint_round_box(pen.canvas, row, 6, action_colour(verdict->action));
    }
    if (verdict->holds) {
        paint_circle(pen.canvas, moved(at, 36, 9), 4.2f, verdict->won ? INK : MINT);
    } else {
        paint_ring(pen.canvas, moved(at, 36, 9), 3.5f, 1.2f, paint);
    }
    char priority[16];
    snprintf(priority, sizeof priority, "%d", verdict->priority);
    text_write(pen, moved(at, 26, 1), (text_style){FACE_MONO, 13, paint, 1, 0}, priority);
    text_wrap(pen, moved(at, NAME_LEFT, 0), name, verdict->name, SIZE_MAX);
    text_wrap(pen, moved(at, REASON_LEFT, 0), reason, why, SIZE_MAX);
    layout->pointed = contains(row, layout->frame->hud->pointer) ? verdict : layout->pointed;
}

static void paint_fold_row(const hud_frame *frame, bounds row, const actl_verdict *verdicts,
                           size_t count, bool open) {
    canvas *canvas = frame->pen.canvas;
    if (contains(row, frame->hud->pointer)) {
        paint_round_box(canvas, row, 6, SOIL);
    }
    const transform outer =
        canvas_enter(canvas, moved(row.min, 42, ROW_HEIGHT / 2), open ? TURN / 4 : 0, xy(1, 1));
    paint_triangle(canvas, xy(-3, -5), xy(-3, 5), xy(5, 0), MIST);
    canvas->transform = outer;
    char text[256];
    snprintf(text, sizeof text, "%zu cannot run", count);
    for (size_t i = 0; !open && i < count; i++) {
        SDL_strlcat(text, i > 0 ? ", " : ": ", sizeof text);
        SDL_strlcat(text, verdicts[i].name, sizeof text);
    }
    text_write(frame->pen, moved(row.min, NAME_LEFT + 6, 2),
               (text_style){FACE_PLAIN, 13, MIST, 0, LADDER_INNER_WIDTH - NAME_LEFT}, text);
}

static void paint_fold(layout *layout, const actl_verdict *verdicts, size_t count) {
    fold *folds = layout->frame->hud->folds;
    bool open = false;
    for (size_t i = 0; i < count; i++) {
        open |= folds[verdicts[i].action].opened;
    }
    bounds row = NOWHERE;
    if (place_row(layout, ROW_HEIGHT, &row)) {
        paint_fold_row(layout->frame, row, verdicts, count, open);
    }
    for (size_t i = 0; i < count; i++) {
        folds[verdicts[i].action].row = row;
        folds[verdicts[i].action].row_is_open = open;
        if (open) {
            paint_rung(layout, &verdicts[i]);
        }
    }
}

static void paint_layer_name(layout *layout, const char *name) {
    bounds row;
    if (place_row(layout, ROW_HEIGHT, &row)) {
        char text[96];
        snprintf(text, sizeof text, "Layer %s", name);
        const pen pen = layout->frame->pen;
        const vec2 at = {layout->box.min.x, row.min.y + 4};
        const float width =
            text_write(pen, at, (text_style){FACE_BOLD, 13, AZURE, 0, REASON_LEFT * 2}, text) + 8;
        paint_box(pen.canvas, box_at(at.x + width, at.y + 9, LADDER_INNER_WIDTH - width, 1), SOIL);
    }
}

// All that a rung has no room for, in a box to the left of the ladder.
static void paint_details(const hud_frame *frame, const actl_verdict *verdict) {
    const text_style style = {FACE_PLAIN, 14, CREAM, 0, 400};
    const char *kind = verdict->kind == ACTL_ADHOC ? "an AdhocAction" : "a PassiveAction";
    char text[2048];
    snprintf(text, sizeof text, "%s: %s, in the layer %s\nWhen: %s\nNow: %s", verdict->name, kind,
             verdict->layer, *verdict->when ? verdict->when : "always", verdict->why);
    const vec2 size = moved(text_wrap(frame->pen, xy(0, 0), style, text, 0), 28, 20);
    const float top =
        clamp(frame->hud->pointer.y - size.y / 2, 10, frame->hud->size.y - size.y - 10);
    const bounds box = box_at(frame->free_width - size.x - 10, top, size.x, size.y);
    hud_panel(frame->pen.canvas, box, action_colour(verdict->action));
    text_wrap(frame->pen, moved(box.min, 14, 11), style, text, SIZE_MAX);
}

static void reset_rows(hud *hud, const actl_moveset *moveset, bounds box) {
    const bool is_same_moveset = moveset == hud->folded_moveset;
    for (size_t i = 0; i < COUNT_OF(hud->folds); i++) {
        hud->folds[i] = (fold){.opened = is_same_moveset && hud->folds[i].opened, .row = NOWHERE};
    }
    hud->folded_moveset = moveset;
    hud->rungs = (scroller){.box = box, .first = is_same_moveset ? hud->rungs.first : 0};
}

void rungs_paint(const hud_frame *frame, bounds box, const actl_explanation *explanation) {
    const actl_verdict *verdicts = explanation->verdicts;
    scroller *list = &frame->hud->rungs;
    layout layout = {.frame = frame, .box = box, .top = box.min.y};
    reset_rows(frame->hud, frame->session->inspector.moveset, box);
    for (size_t i = 0, end = 0; i < explanation->count; i = end) {
        if (i > 0 && strcmp(verdicts[i].layer, verdicts[i - 1].layer) != 0) {
            paint_layer_name(&layout, verdicts[i].layer);
        }
        while (end < explanation->count && !is_relevant(&verdicts[end]) &&
               strcmp(verdicts[end].layer, verdicts[i].layer) == 0) {
            end++;
        }
        if (end > i) {
            paint_fold(&layout, &verdicts[i], end - i);
        } else {
            paint_rung(&layout, &verdicts[end++]);
        }
    }
    const bool scrolls = list->first > 0 || list->has_more;
    text_write(frame->pen, xy(box.min.x, box.max.y - ROW_HEIGHT + 3),
               (text_style){FACE_PLAIN, 13, scrolls ? EMBER : MIST, 0, 0},
               scrolls ? "There are more rungs. The wheel scrolls."
                       : "A dot: its precondition holds. Click a fold to open it.");
    // When folds close, the list comes back into view.
    if (list->first > 0 && !list->has_more && layout.top < centre_of(box).y) {
        list->first--;
    }
    if (layout.pointed) {
        paint_details(frame, layout.pointed);
    }
}

void rungs_click(hud *hud) {
    for (size_t i = 0; i < COUNT_OF(hud->folds); i++) {
        fold *fold = &hud->folds[i];
        fold->opened = contains(fold->row, hud->pointer) ? !fold->row_is_open : fold->opened;
    }
}
