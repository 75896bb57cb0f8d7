// Builds the tree of an XML file, through expat.
#include "document/document.h"

#include <expat.h>
#include <string.h>

/// expat copies what it is fed, so a large file goes in pieces.
enum { FEED_BYTES = 8 << 20 };

typedef struct open_element {
    map_node *node, *last_child;
    bool holds_cells;
} open_element;

typedef struct xml_reader {
    map_loader *loader;
    XML_Parser parser;
    map_place start;
    map_node *root;
    char *pool; ///< Holds every string, one after the other.
    size_t pool_used, pool_size;
    bool in_text; ///< The innermost element's text is the pool's last string, and can grow.
    size_t depth;
    open_element open[ACTLI_MAX_DEPTH];
} xml_reader;

static map_place here(const xml_reader *reader) {
    const int32_t line = (int32_t)XML_GetCurrentLineNumber(reader->parser);
    const int32_t column = (int32_t)XML_GetCurrentColumnNumber(reader->parser);
    return (map_place){reader->start.file, reader->start.line + line - 1,
                       column + (line == 1 ? reader->start.column : 1)};
}

static void refuse(xml_reader *reader, actl_result code, const char *message) {
    actli_load_fail(reader->loader, code, here(reader), "%s", message);
    XML_StopParser(reader->parser, XML_FALSE);
}

static void append(xml_reader *reader, const char *text, size_t length) {
    if (length + 2 > reader->pool_size - reader->pool_used) {
        refuse(reader, ACTL_ERROR_CAPACITY, "the text expands to more than twice the file's size");
        return;
    }
    memcpy(reader->pool + reader->pool_used, text, length);
    reader->pool_used += length;
}

/// The pool starts zeroed, so a string ends by skipping a byte.
static const char *begin_string(xml_reader *reader) {
    reader->pool_used += reader->pool_used + 1 < reader->pool_size;
    reader->in_text = false;
    return reader->pool + reader->pool_used;
}

static const char *add_string(xml_reader *reader, const char *text) {
    const char *copy = begin_string(reader);
    append(reader, text, strlen(text));
    return copy;
}

static map_node *add_node(xml_reader *reader, open_element *parent, node_kind kind,
                          const char *name) {
    const map_place place = kind == NODE_VALUE ? parent->node->place : here(reader);
    map_node *node = actli_load_reserve(reader->loader, LIMIT_XML_NODES, 1, place)
                         ? actli_arena_allocate(&reader->loader->scratch, 1, sizeof *node)
                         : NULL;
    if (!node) {
        XML_StopParser(reader->parser, XML_FALSE);
        return NULL;
    }
    *node = (map_node){.name = add_string(reader, name), .text = "", .place = place, .kind = kind};
    if (parent) {
        *(parent->last_child ? &parent->last_child->next : &parent->node->first) = node;
        parent->last_child = node;
    }
    return node;
}

static void XMLCALL on_text(void *user, const XML_Char *text, int length) {
    xml_reader *reader = user;
    map_node *node = reader->depth ? reader->open[reader->depth - 1].node : NULL;
    if (!node || !actli_load_ok(reader->loader)) {
        return;
    }
    if (!reader->in_text) {
        node->text = begin_string(reader);
        reader->in_text = true;
    }
    append(reader, text, (size_t)length);
}

/// A layer of bare <tile> elements becomes CSV text, which takes no node for each cell.
static void add_bare_tile(xml_reader *reader, const XML_Char **attributes) {
    const char *gid = "0";
    for (; attributes[0]; attributes += 2) {
        gid = strcmp(attributes[0], "gid") == 0 ? attributes[1] : gid;
    }
    on_text(reader, gid, (int)strlen(gid));
    on_text(reader, ",", 1);
}

static void XMLCALL on_start(void *user, const XML_Char *name, const XML_Char **attributes) {
    xml_reader *reader = user;
    if (reader->depth == ACTLI_MAX_DEPTH) {
        refuse(reader, ACTL_ERROR_CAPACITY, "nesting is deeper than the limit of 1000 levels");
    }
    if (!actli_load_ok(reader->loader)) {
        return;
    }
    open_element *parent = reader->depth ? &reader->open[reader->depth - 1] : NULL;
    open_element element = {.holds_cells = !strcmp(name, "data") || !strcmp(name, "chunk")};
    if (parent && parent->holds_cells && strcmp(name, "tile") == 0) {
        add_bare_tile(reader, attributes);
    } else if (!parent || parent->node) {
        element.node = add_node(reader, parent, NODE_ELEMENT, name);
        reader->root = parent ? reader->root : element.node;
    }
    for (; element.node && attributes[0] && actli_load_ok(reader->loader); attributes += 2) {
        map_node *attribute = add_node(reader, &element, NODE_VALUE, attributes[0]);
        if (attribute) {
            attribute->text = add_string(reader, attributes[1]);
        }
    }
    reader->open[reader->depth++] = element;
}

static void XMLCALL on_end(void *user, const XML_Char *name) {
    (void)name;
    xml_reader *reader = user;
    if (actli_load_ok(reader->loader) && reader->open[--reader->depth].node) {
        reader->in_text = false;
    }
}

static void XMLCALL on_doctype(void *user, const XML_Char *name, const XML_Char *system_id,
                               const XML_Char *public_id, int has_declarations) {
    (void)name;
    (void)system_id;
    (void)public_id;
    if (has_declarations) {
        refuse(user, ACTL_ERROR_UNSUPPORTED,
               "a DOCTYPE with declarations is refused: the limit on entity expansion is zero");
    }
}

static void XMLCALL on_unknown_entity(void *user, const XML_Char *name, int is_parameter) {
    (void)name;
    (void)is_parameter;
    refuse(user, ACTL_ERROR_FORMAT, "faulty XML: undefined entity");
}

static void feed(xml_reader *reader, const char *text, size_t length) {
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader->parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader->parser, on_doctype);
    XML_SetSkippedEntityHandler(reader->parser, on_unknown_entity);
    for (size_t at = 0; at < length; at += FEED_BYTES) {
        const bool last = length - at <= FEED_BYTES;
        if (XML_Parse(reader->parser, text + at, last ? (int)(length - at) : FEED_BYTES, last) !=
            XML_STATUS_OK) {
            const enum XML_Error code = XML_GetErrorCode(reader->parser);
            const char *cause =
                code == XML_ERROR_NO_ELEMENTS ? "the file ends too soon" : XML_ErrorString(code);
            actli_load_fail(reader->loader,
                            code == XML_ERROR_NO_MEMORY ? ACTL_ERROR_MEMORY : ACTL_ERROR_FORMAT,
                            here(reader), "faulty XML: %s", cause);
            return;
        }
    }
}

const map_node *actli_parse_xml(map_loader *loader, const char *text, size_t length,
                                map_place start) {
    // Latin-1 can double in UTF-8, and nothing else grows, since no entity can be declared.
    const size_t pool_size = 2 * length + 16;
    char *pool = actli_arena_allocate(&loader->scratch, pool_size, 1);
    xml_reader *reader = pool ? actli_allocate(&loader->desc.allocator, 1, sizeof *reader) : NULL;
    XML_Parser parser = reader ? XML_ParserCreate(NULL) : NULL;
    const map_node *root = NULL;
    if (parser) {
        reader->loader = loader;
        reader->parser = parser;
        reader->start = start;
        reader->pool = pool;
        reader->pool_size = pool_size;
        feed(reader, text, length);
        root = reader->root;
        XML_ParserFree(parser);
    } else {
        actli_load_fail(loader, ACTL_ERROR_MEMORY, start, "out of memory");
    }
    actli_release(&loader->desc.allocator, reader);
    return actli_load_ok(loader) ? root : NULL;
}
