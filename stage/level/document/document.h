// XML and JSON as one kind of tree, in which every node knows its place. Tiled's two formats have
// nearly the same names, so one reader then serves both.
#ifndef LEVEL_DOCUMENT_H
#define LEVEL_DOCUMENT_H

#include "document/paths.h"

typedef enum node_kind {
    NODE_VALUE,   ///< An XML attribute; a JSON string, number or boolean; a JSON array of cells.
    NODE_ELEMENT, ///< Its attributes come before its elements.
    NODE_OBJECT,
    NODE_ARRAY,
    NODE_NULL,
} node_kind;

typedef struct map_node {
    const char *name; ///< "" in an array.
    const char *text; ///< "" for a node that has none.
    struct map_node *first, *next;
    map_place place;
    node_kind kind;
} map_node;

/// A file is read and parsed once, however often it is named.
typedef struct map_file {
    const char *path;
    uint64_t path_hash;
    const map_node *root;
    const void *tileset, *template; ///< What has been made of it.
} map_file;

/// The map itself. These give NULL on failure.
const map_node *actli_open_map(map_loader *loader);

/// The file that the value `reference` names. `what` is for messages: "tileset".
map_file *actli_open_reference(map_loader *loader, const map_node *reference, const char *what);

/// The file at exactly that path, which is named at `from`.
map_file *actli_open_path(map_loader *loader, const char *path, map_place from, const char *what);

/// The path that the value `reference` names, in scratch memory.
const char *actli_reference_path(map_loader *loader, const map_node *reference);

/// The same as actli_read_file, but refuses what could block or never end, such as a pipe.
char *actli_read_regular_file(const actl_allocator *allocator, const char *path, size_t limit,
                              size_t *length, actl_error *error);

/// `start` is the place of the text's first byte.
const map_node *actli_parse_xml(map_loader *loader, const char *text, size_t length,
                                map_place start);
const map_node *actli_parse_json(map_loader *loader, const char *text, size_t length,
                                 map_place start);

/// Moves `place` over `length` bytes of `text`.
void actli_advance_place(map_place *place, const char *text, size_t length);

// The functions below take NULL for `node`, and treat JSON's null as absent.

const map_node *actli_node_child(const map_node *node, const char *name);

/// An attribute or a JSON scalar.
const map_node *actli_node_value(const map_node *node, const char *name);
const char *actli_node_text(const map_node *node, const char *name, const char *fallback);

/// The first member of the JSON array or object `plural`, or the first XML element `singular`.
const map_node *actli_node_items(map_loader *loader, const map_node *node, const char *plural,
                                 const char *singular);
const map_node *actli_node_next(const map_node *item);

/// The same as actli_node_child, but its absence fails the load.
const map_node *actli_node_require(map_loader *loader, const map_node *node, const char *name);

/// A faulty value fails the load, and gives `fallback`.
double actli_node_as_number(map_loader *loader, const map_node *value, double fallback);
int64_t actli_node_as_integer(map_loader *loader, const map_node *value, int64_t least,
                              int64_t most, int64_t fallback);
double actli_node_number(map_loader *loader, const map_node *node, const char *name,
                         double fallback);
bool actli_node_flag(map_loader *loader, const map_node *node, const char *name, bool fallback);

/// A whole number from 0 up.
int32_t actli_node_count(map_loader *loader, const map_node *node, const char *name,
                         int32_t fallback);

/// A whole number from 1 up, which must be there. 1 on failure.
int32_t actli_node_size(map_loader *loader, const map_node *node, const char *name);

/// [#]RRGGBB or [#]AARRGGBB as 0xAARRGGBB. Anything else gives `fallback`.
uint32_t actli_node_colour(const map_node *node, const char *name, uint32_t fallback);

#endif
