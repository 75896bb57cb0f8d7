// The movesets of one text as descriptors, with the way back from their strings to the source.
#ifndef ACTLI_DOCUMENT_H
#define ACTLI_DOCUMENT_H

#include "text/text.h"

#include <actionctl/inspect.h>

enum { ACTLI_MAX_MOVESETS = 64 }; ///< In one text.

/// A stretch of a descriptor's string, and where it was copied from.
typedef struct actli_source_span {
    const char *copy;
    size_t length;
    const char *at;
} actli_source_span;

/// Where a field was written, for faults in numbers, which have no origin.
typedef struct actli_field_place {
    const char *owner; ///< The very string that names the action, resource or moveset.
    actli_token word;
} actli_field_place;

/// Names as they stand in the source.
typedef ACTLI_ARRAY(actli_token) actli_name_list;

typedef ACTLI_ARRAY(const char *) actli_string_list;
typedef ACTLI_ARRAY(actl_param) actli_param_list;

/// One moveset as written. Its address is the public actl_source_map.
typedef struct actl_source_map {
    const struct actli_document *document;
    struct actl_source_map *parent; ///< What it extends, if that is in the text.
    const char *extends;
    bool whole; ///< Its braces matched, so the errors from building it are worth reporting.
    /// Only the name, the tick rate and the lists of names; the arrays are below.
    actl_moveset_desc desc;
    ACTLI_ARRAY(actl_action_desc) actions;
    actli_param_list params, numbers;
    ACTLI_ARRAY(actl_fact_desc) facts;
    ACTLI_ARRAY(actl_resource_desc) resources;
    ACTLI_ARRAY(actl_modifier_desc) modifiers;
    actli_string_list rules, assumptions;
    actli_string_list allowed; ///< Inherited rules to leave out.
    actli_name_list removed, kept;
    actl_moveset *built;
} actli_draft;

typedef struct actli_document {
    actli_source source;
    actli_arena arena;
    actli_lexer lexer;
    ACTLI_ARRAY(actli_source_span) origins;
    ACTLI_ARRAY(actli_field_place) fields;
    actli_string_list game_params; ///< The `params` of the caller's descriptor.
    actli_draft *drafts[ACTLI_MAX_MOVESETS];
    size_t draft_count;
    const char *counted_to; ///< The start of the last block, or NULL.
    int32_t line_breaks;    ///< Before `counted_to`.
    size_t scanned_bytes;   ///< In search of what reads a parameter.
} actli_document;

/// Fills the drafts from the source.
void actli_read_movesets(actli_document *document);

/// Reads what follows `passive`, `adhoc` or `change`. The kind is 0 for the last.
void actli_read_action(actli_document *document, actli_draft *draft, actl_action_kind kind);

/// Builds a draft whose parent, if it has one, has had its turn. `built` stays NULL on an error.
void actli_build_draft(actli_document *document, actli_draft *draft,
                       const actl_moveset_text_desc *desc);

/// The parent without the rules that the draft allows, for the caller to destroy. NULL after
/// reporting an error. `parent` may be NULL.
actl_moveset *actli_drop_rules(actli_document *document, const actli_draft *draft,
                               const actl_moveset *parent, const actl_moveset_text_desc *text);

/// Warns of parameters that are given twice, or that nothing reads. `parent` may be NULL.
void actli_warn_of_params(actli_document *document, const actli_draft *draft,
                          const actl_moveset *parent);

/// Warns of AdhocActions that never end, or whose signal is nearly a button. `parent` may be NULL.
void actli_warn_of_actions(actli_document *document, const actli_draft *draft,
                           const actl_moveset *parent);

/// Where a pointer into one of the descriptors' strings came from; NULL for any other.
const char *actli_origin_of(const actli_document *document, const char *copy);

// Values. After an error each gives NULL or 0, and actli_next_field finds the way back.

const char *actli_read_name(actli_document *document, const char *what);

/// Names with commas between them, as a list with spaces.
const char *actli_read_names(actli_document *document, const char *what);

/// The same in two steps, for a list that several declarations add to. NULL for an empty list.
void actli_extend_names(actli_document *document, actli_name_list *list, const char *what);
const char *actli_join_names(actli_document *document, const actli_name_list *list);

/// On one line, and without its comments.
const char *actli_read_condition(actli_document *document);

/// Statements between braces, as they are written.
actl_block_desc actli_read_block(actli_document *document);

float actli_read_number(actli_document *document);

/// A whole number within the limits. 0 is given as ACTL_ZERO.
int32_t actli_read_whole(actli_document *document, const char *what, int32_t least, int32_t most);

/// A count of ticks or a parameter's name. It clears the other, which may be inherited.
void actli_read_ticks(actli_document *document, int32_t *ticks, const char **param);

/// Reads `NAME = NUMBER`, and appends it to the list.
void actli_read_param(actli_document *document, actli_param_list *list);

/// The fields that actions and phases share. Their ids are the same in both.
#define ACTLI_CONTENT_WORDS "enter update exit hitbox hurtbox guard pose"
enum actli_content_field {
    ACTLI_FIELD_ENTER,
    ACTLI_FIELD_UPDATE,
    ACTLI_FIELD_EXIT,
    ACTLI_FIELD_HITBOX,
    ACTLI_FIELD_HURTBOX,
    ACTLI_FIELD_GUARD,
    ACTLI_FIELD_POSE,
    ACTLI_CONTENT_FIELDS,
};

typedef struct actli_content {
    actl_blocks_desc blocks;
    actl_frame_desc frame;
    ACTLI_ARRAY(actl_hitbox) hitboxes;
} actli_content;

void actli_read_content(actli_document *document, actli_content *content, int32_t field);

/// Reads what follows `phase`.
actl_phase_desc actli_read_phase(actli_document *document);

int32_t actli_read_priority(actli_document *document);

/// Braces around fields, each of which starts with a word. Fill the first four members.
typedef struct actli_fields {
    const char *what;  ///< As in "expected a field of an action".
    const char *words; ///< Separated by spaces. A field's id is its word's place here.
    const char *owner;
    uint32_t repeatable; ///< A mask of ids.
    uint32_t seen;       ///< Likewise.
    int32_t brackets;
    size_t errors; ///< The source's count when the last field began.
    bool closed;
} actli_fields;

bool actli_open_fields(actli_document *document, actli_fields *fields);

/// Takes the next field's word and returns its id; -1 at the end of the block. It drops what is
/// left of a faulty field.
int32_t actli_next_field(actli_document *document, actli_fields *fields);

#endif
