// UTF-8 text from a system font, rendered at the size in pixels that it is shown at.
// Places are in the canvas's units, which must have y down and no rotation.
#ifndef DEMO_TEXT_H
#define DEMO_TEXT_H

#include "paint/canvas.h"

typedef struct fonts fonts;

typedef enum font_face { FACE_PLAIN, FACE_BOLD, FACE_MONO, FACE_COUNT } font_face;

typedef struct text_style {
    font_face face;
    float size;
    colour paint;
    float anchor;    ///< Which part of a line lies at the given x: 0 its left, 1 its right.
    float max_width; ///< A longer line is cut, or wrapped. Zero for no limit.
} text_style;

/// What text is drawn with.
typedef struct pen {
    canvas *canvas;
    fonts *fonts;
} pen;

/// `path` is a font file for every face, or NULL to use the system's. NULL with SDL's error set if
/// there is no font; a pen without fonts writes nothing.
fonts *fonts_open(const char *path);
void fonts_close(fonts *fonts);

/// Frees the textures, as when the renderer has lost them.
void fonts_forget(fonts *fonts);

float text_width(pen pen, text_style style, const char *text);

/// Writes one line with its top at `at`, and returns its width.
float text_write(pen pen, vec2 at, text_style style, const char *text);

/// Writes a paragraph, broken at spaces and newlines, and returns its size. Only the first `shown`
/// bytes appear, so 0 just measures.
vec2 text_wrap(pen pen, vec2 at, text_style style, const char *text, size_t shown);

#endif
