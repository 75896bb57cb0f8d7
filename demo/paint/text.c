// Under clang-tidy SDL would otherwise call strdup, which C17 does not declare.
#define SDL_DISABLE_ANALYZE_MACROS

#include "paint/text.h"

#include <SDL_ttf.h>
#include <stdlib.h>
#include <string.h>

#ifdef DEMO_HAS_FONTCONFIG
#include <fontconfig/fontconfig.h>
#endif

enum { LINE_BYTES = 400, OPEN_FONTS = 24, CACHED_LINES = 256 };
static const float LINE_SPACING = 1.36f;

typedef struct sized_font {
    TTF_Font *font;
    font_face face;
    int pixels;
} sized_font;

typedef struct cached_line {
    SDL_Texture *texture;
    const TTF_Font *font;
    uint64_t last_used;
    vec2 pixels;
    char text[LINE_BYTES];
} cached_line;

struct fonts {
    char *paths[FACE_COUNT];
    sized_font open[OPEN_FONTS];
    size_t open_count;
    cached_line lines[CACHED_LINES];
    uint64_t uses;
};

#ifdef DEMO_HAS_FONTCONFIG
static char *ask_fontconfig(font_face face) {
    static const char *const patterns[FACE_COUNT] = {"sans-serif", "sans-serif:bold", "monospace"};
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *wanted = FcNameParse((const FcChar8 *)patterns[face]);
    char *path = NULL;
    if (config && wanted && FcConfigSubstitute(config, wanted, FcMatchPattern)) {
        FcDefaultSubstitute(wanted);
        FcResult result;
        FcPattern *match = FcFontMatch(config, wanted, &result);
        FcChar8 *file = NULL;
        if (match && FcPatternGetString(match, FC_FILE, 0, &file) == FcResultMatch) {
            path = SDL_strdup((const char *)file);
        }
        FcPatternDestroy(match);
    }
    FcPatternDestroy(wanted);
    FcConfigDestroy(config);
    return path;
}
#endif

static bool is_font(const char *path) {
    TTF_Font *font = TTF_OpenFont(path, 12);
    if (font) {
        TTF_CloseFont(font);
    }
    return font != NULL;
}

static char *find_system_font(font_face face) {
    // The layout was drawn with DejaVu, so that comes first.
    static const char *const usual[][FACE_COUNT] = {
        {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
         "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf",
         "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf"},
        {"/System/Library/Fonts/Supplemental/Verdana.ttf",
         "/System/Library/Fonts/Supplemental/Verdana Bold.ttf", "/System/Library/Fonts/Menlo.ttc"},
        {"C:/Windows/Fonts/verdana.ttf", "C:/Windows/Fonts/verdanab.ttf",
         "C:/Windows/Fonts/consola.ttf"},
    };
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        if (is_font(usual[i][face])) {
            return SDL_strdup(usual[i][face]);
        }
    }
#ifdef DEMO_HAS_FONTCONFIG
    return ask_fontconfig(face);
#else
    return NULL;
#endif
}

fonts *fonts_open(const char *path) {
    if (TTF_Init() != 0) {
        return NULL;
    }
    fonts *all = calloc(1, sizeof *all);
    if (!all) {
        TTF_Quit();
        SDL_OutOfMemory();
        return NULL;
    }
    for (int face = 0; face < FACE_COUNT; face++) {
        all->paths[face] = path ? SDL_strdup(path) : find_system_font((font_face)face);
        if (!all->paths[face] || !is_font(all->paths[face])) {
            fonts_close(all);
            SDL_SetError(path ? "it cannot be opened as a font" : "no system font was found");
            return NULL;
        }
    }
    return all;
}

void fonts_forget(fonts *fonts) {
    if (!fonts) {
        return;
    }
    for (size_t i = 0; i < CACHED_LINES; i++) {
        if (fonts->lines[i].texture) {
            SDL_DestroyTexture(fonts->lines[i].texture);
        }
    }
    memset(fonts->lines, 0, sizeof fonts->lines);
    for (size_t i = 0; i < fonts->open_count; i++) {
        TTF_CloseFont(fonts->open[i].font);
    }
    fonts->open_count = 0;
}

void fonts_close(fonts *fonts) {
    if (!fonts) {
        return;
    }
    fonts_forget(fonts);
    for (int face = 0; face < FACE_COUNT; face++) {
        SDL_free(fonts->paths[face]);
    }
    free(fonts);
    TTF_Quit();
}

static TTF_Font *font_for(pen pen, text_style style) {
    fonts *fonts = pen.fonts;
    if (!fonts) {
        return NULL;
    }
    int pixels = (int)clamp(roundf(style.size * transform_scale(&pen.canvas->transform)), 4, 400);
    for (size_t i = 0; i < fonts->open_count; i++) {
        if (fonts->open[i].face == style.face && fonts->open[i].pixels == pixels) {
            return fonts->open[i].font;
        }
    }
    if (fonts->open_count == OPEN_FONTS) {
        // Only resizing the window gets here, and it leaves the old sizes unused.
        canvas_flush(pen.canvas);
        fonts_forget(fonts);
    }
    TTF_Font *font = TTF_OpenFont(fonts->paths[style.face], pixels);
    if (font) {
        TTF_SetFontHinting(font, TTF_HINTING_LIGHT);
        fonts->open[fonts->open_count++] = (sized_font){font, style.face, pixels};
    }
    return font;
}

static const cached_line *rendered(pen pen, TTF_Font *font, const char *text) {
    fonts *fonts = pen.fonts;
    cached_line *line = &fonts->lines[0];
    for (size_t i = 0; i < CACHED_LINES; i++) {
        cached_line *other = &fonts->lines[i];
        if (other->font == font && strcmp(other->text, text) == 0) {
            other->last_used = ++fonts->uses;
            return other;
        }
        line = other->last_used < line->last_used ? other : line;
    }
    SDL_Surface *surface = TTF_RenderUTF8_Blended(font, text, (SDL_Color){255, 255, 255, 255});
    if (!surface) {
        return NULL;
    }
    if (line->texture) {
        SDL_DestroyTexture(line->texture);
    }
    *line = (cached_line){.texture = SDL_CreateTextureFromSurface(pen.canvas->renderer, surface),
                          .font = font,
                          .last_used = ++fonts->uses,
                          .pixels = {(float)surface->w, (float)surface->h}};
    SDL_strlcpy(line->text, text, sizeof line->text);
    SDL_FreeSurface(surface);
    return line;
}

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

// Copies whole characters of the first `length` bytes, with spaces for control characters.
static size_t copy_line(char line[LINE_BYTES], const char *text, size_t length) {
    length = SDL_min(length, LINE_BYTES - sizeof "…");
    while (length > 0 && continues_character(text[length])) {
        length--;
    }
    memcpy(line, text, length);
    for (size_t i = 0; i < length; i++) {
        if ((unsigned char)line[i] < ' ') {
            line[i] = ' ';
        }
    }
    line[length] = '\0';
    return length;
}

// How many bytes of `line` fit in `width`: one character at the least.
static size_t bytes_that_fit(pen pen, TTF_Font *font, const char *line, float width) {
    int characters = 0;
    int pixels = (int)(width * transform_scale(&pen.canvas->transform));
    if (width <= 0 || TTF_MeasureUTF8(font, line, pixels, NULL, &characters) != 0) {
        return strlen(line);
    }
    size_t length = 0;
    for (int i = 0; i < SDL_max(characters, 1) && line[length]; i++) {
        do {
            length++;
        } while (continues_character(line[length]));
    }
    return length;
}

float text_width(pen pen, text_style style, const char *text) {
    TTF_Font *font = font_for(pen, style);
    char line[LINE_BYTES];
    int width = 0;
    if (font && copy_line(line, text, strlen(text)) > 0) {
        TTF_SizeUTF8(font, line, &width, NULL);
    }
    return (float)width / transform_scale(&pen.canvas->transform);
}

float text_write(pen pen, vec2 at, text_style style, const char *text) {
    TTF_Font *font = font_for(pen, style);
    char line[LINE_BYTES];
    if (!font || copy_line(line, text, strlen(text)) == 0) {
        return 0;
    }
    float scale = transform_scale(&pen.canvas->transform);
    const cached_line *image = rendered(pen, font, line);
    if (image && style.max_width > 0 && image->pixels.x > style.max_width * scale) {
        size_t length = bytes_that_fit(pen, font, line, fmaxf(style.max_width - style.size, 1));
        memcpy(line + length, "…", sizeof "…");
        image = rendered(pen, font, line);
    }
    if (!image || !image->texture) {
        return 0;
    }
    vec2 pixel = transform_point(&pen.canvas->transform, at);
    SDL_Rect place = {(int)lroundf(pixel.x - style.anchor * image->pixels.x), (int)lroundf(pixel.y),
                      (int)image->pixels.x, (int)image->pixels.y};
    colour paint = faded(style.paint, pen.canvas->opacity);
    canvas_flush(pen.canvas);
    SDL_SetTextureColorMod(image->texture, (Uint8)(paint >> 24), (Uint8)(paint >> 16),
                           (Uint8)(paint >> 8));
    SDL_SetTextureAlphaMod(image->texture, (Uint8)paint);
    SDL_RenderCopy(pen.canvas->renderer, image->texture, NULL, &place);
    return image->pixels.x / scale;
}

vec2 text_wrap(pen pen, vec2 at, text_style style, const char *text, size_t shown) {
    vec2 size = {0, 0};
    TTF_Font *font = font_for(pen, style);
    text_style uncut = style;
    uncut.max_width = 0;
    for (size_t start = 0; font && text[start];) {
        const char *rest = text + start;
        size_t whole = strcspn(rest, "\n");
        char line[LINE_BYTES] = "";
        copy_line(line, rest, whole);
        size_t length = bytes_that_fit(pen, font, line, style.max_width);
        if (length < whole) {
            size_t space = length;
            while (space > 0 && rest[space] != ' ') {
                space--;
            }
            length = space > 0 ? space : length;
        }
        line[length] = '\0';
        size.x = fmaxf(size.x, text_width(pen, style, line));
        if (shown > start) {
            copy_line(line, rest, SDL_min(length, shown - start));
            text_write(pen, moved(at, 0, size.y), uncut, line);
        }
        size.y += style.size * LINE_SPACING;
        bool at_break = rest[length] == ' ' || rest[length] == '\n';
        start += length + (at_break || length == 0);
    }
    return size;
}
