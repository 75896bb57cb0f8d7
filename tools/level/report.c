// A level as text for a person, and as JSON for a program.
#include "describe.h"
#include "tool.h"

#include <string.h>

static void write_quoted(FILE *file, const char *before, const char *text) {
    fprintf(file, "%s'", before);
    tool_print_text(file, text);
    fputc('\'', file);
}

static void write_count(FILE *file, const actl_level_layer *layer, size_t count) {
    const bool objects = strcmp(layer->kind, "object") == 0 || strcmp(layer->kind, "entity") == 0;
    const char *noun = objects ? "object" : "cell";
    fprintf(file, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static const char *describe_role(const actl_level_guess *guess) {
    if (guess->role != ACTL_ROLE_NONE) {
        return actl_role_name(guess->role);
    }
    return strcmp(guess->reason, "the class 'actor'") == 0 ? "actor" : "ignored";
}

static void write_layer(FILE *file, const actl_level *level, size_t index, size_t *next_guess) {
    const actl_level_layer *layer = actl_level_layer_at(level, index);
    fprintf(file, "%s layer", layer->kind);
    write_quoted(file, " ", layer->name);
    if (layer->group[0]) {
        write_quoted(file, " in ", layer->group);
    }
    fputs(layer->visible ? ": " : " (hidden): ", file);
    write_count(file, layer, layer->count);
    fputc('\n', file);
    for (const actl_level_guess *guess = actl_level_guess_at(level, *next_guess);
         guess && guess->layer == (int32_t)index;
         guess = actl_level_guess_at(level, ++*next_guess)) {
        fprintf(file, "  %-11s", describe_role(guess));
        write_count(file, layer, guess->count);
        fputs(strncmp(guess->reason, "it ", 3) == 0 ? ", as " : ", from ", file);
        tool_print_text(file, guess->reason);
        fputc('\n', file);
    }
}

void level_write_text(FILE *file, const actl_level *level) {
    const actl_level_info *info = actl_level_get_info(level);
    tool_print_text(file, info->path);
    if (info->level_count > 0) {
        write_quoted(file, ", level ", info->name);
    }
    fprintf(file, ": %g x %g tiles of %g x %g pixels, %zu collision shape%s\n", info->size.x,
            info->size.y, info->tile_pixels.x, info->tile_pixels.y, info->shape_count,
            info->shape_count == 1 ? "" : "s");
    for (size_t i = 0; info->level_count > 1 && i < info->level_count; i++) {
        write_quoted(file, i ? ", " : "levels for --level: ", actl_level_name_at(level, i));
        fputs(i + 1 == info->level_count ? "\n" : "", file);
    }
    fputc('\n', file);
    size_t next_guess = 0;
    for (size_t i = 0; i < info->layer_count; i++) {
        write_layer(file, level, i, &next_guess);
    }
    fprintf(file, "\nspawn at %g,%g", info->spawn.x, info->spawn.y);
    const actl_level_guess *unmarked = actl_level_guess_at(level, next_guess);
    if (unmarked) {
        fprintf(file, ", as %s", unmarked->reason);
    }
    fputc('\n', file);
    if (info->summary[0]) {
        fprintf(file, "%s\n", info->summary);
    }
}

static void write_pair(FILE *file, const char *before, actl_vec2 pair) {
    fprintf(file, "%s[", before);
    tool_json_number(file, pair.x);
    fputc(',', file);
    tool_json_number(file, pair.y);
    fputc(']', file);
}

static void write_string(FILE *file, const char *before, const char *text) {
    fputs(before, file);
    tool_json_string(file, text);
}

static void write_properties(FILE *file, const actl_level_properties *properties) {
    fputs(",\"properties\":{", file);
    for (size_t i = 0; i < actl_level_property_count(properties); i++) {
        const actl_level_property *property = actl_level_property_at(properties, i);
        write_string(file, i ? "," : "", property->name);
        write_string(file, ":", property->text);
    }
    fputc('}', file);
}

static void write_objects(FILE *file, const actl_level *level) {
    fputs(",\"objects\":[", file);
    for (size_t i = 0; i < actl_level_get_info(level)->object_count; i++) {
        const actl_level_object *object = actl_level_object_at(level, i);
        write_string(file, i ? ",{\"name\":" : "{\"name\":", object->name);
        write_string(file, ",\"class\":", object->class_name);
        write_string(file, ",\"role\":", actl_role_name(object->role));
        fprintf(file, ",\"layer\":%d", (int)object->layer);
        write_pair(file, ",\"position\":", object->position);
        write_pair(file, ",\"min\":", object->min);
        write_pair(file, ",\"max\":", object->max);
        write_properties(file, object->properties);
        fputc('}', file);
    }
    fputc(']', file);
}

void level_write_json(FILE *file, const actl_level *level) {
    const actl_level_info *info = actl_level_get_info(level);
    write_pair(file, "{\"spawn\":", info->spawn);
    fputs(",\"layers\":[", file);
    for (size_t i = 0; i < info->layer_count; i++) {
        const actl_level_layer *layer = actl_level_layer_at(level, i);
        write_string(file, i ? ",{\"name\":" : "{\"name\":", layer->name);
        fprintf(file, ",\"kind\":\"%s\",\"count\":%zu}", layer->kind, layer->count);
    }
    write_pair(file, "],\"size\":", info->size);
    write_pair(file, ",\"tile_pixels\":", info->tile_pixels);
    write_pair(file, ",\"min\":", info->min);
    write_pair(file, ",\"max\":", info->max);
    fprintf(file, ",\"shapes\":%zu", info->shape_count);
    write_string(file, ",\"level\":", info->name);
    fputs(",\"levels\":[", file);
    for (size_t i = 0; i < info->level_count; i++) {
        write_string(file, i ? "," : "", actl_level_name_at(level, i));
    }
    fputs("],\"guesses\":[", file);
    for (size_t i = 0; i < info->guess_count; i++) {
        const actl_level_guess *guess = actl_level_guess_at(level, i);
        fprintf(file, "%s{\"role\":\"%s\",\"layer\":%d,\"count\":%zu", i ? "," : "",
                actl_role_name(guess->role), (int)guess->layer, guess->count);
        write_string(file, ",\"reason\":", guess->reason);
        fputc('}', file);
    }
    fputc(']', file);
    write_string(file, ",\"summary\":", info->summary);
    write_objects(file, level);
    write_properties(file, info->properties);
    fputs("}\n", file);
}
