// Checks conditions, in reading order, and compiles the good ones to tests on fact bits.
#include "moveset/builder.h"

#include <string.h>

/// Facts that name conditions are expanded in place, which these keep within bounds.
enum { MAX_MEANING_DEPTH = 16, MAX_LEAVES = 200000, MAX_LEVELS = 2 * ACTLI_MAX_DEPTH };

/// The state of checking one condition.
typedef struct checking {
    actli_place place;
    bool may_name_actions;
    int32_t depth;
    int32_t deepest_level;
} checking;

const actli_expr *actli_parse_text(actli_builder *builder, actli_place place,
                                   actli_expr *(*parser)(actli_source *, actli_arena *)) {
    actl_error error = {0};
    actli_source source = {.text = place.text, .length = strlen(place.text), .error = &error};
    const actli_expr *expr = parser(&source, &builder->scratch);
    if (builder->scratch.failed) {
        actli_check_memory(builder, NULL);
    }
    if (!expr) {
        actli_build_error(builder, place, source.first_fault, "%s", error.message);
    }
    return expr;
}

static const actli_expr *parse(actli_builder *builder, actli_place place) {
    return actli_parse_text(builder, place, actli_parse_condition);
}

static bool check(actli_builder *builder, checking *found, const actli_expr *expr);

/// Compiling recurses once for each level, so named conditions must not add up to too many.
static void check_level(actli_builder *builder, int32_t level) {
    if (level > MAX_LEVELS) {
        actli_over_limit(builder, "levels of nesting in a condition, with named ones expanded",
                         MAX_LEVELS);
    }
}

static void note_level(checking *found, int32_t level) {
    found->deepest_level = level > found->deepest_level ? level : found->deepest_level;
}

static const actli_meaning *check_meaning(actli_builder *builder, int32_t fact) {
    actli_meaning *meaning = &builder->meanings[fact];
    if (meaning->checked) {
        return meaning;
    }
    const char *name = builder->moveset->facts.items[fact].name;
    const int32_t index = ACTLI_FIND(builder->facts.items, builder->facts.count, name);
    checking found = {.place = {"fact", name, NULL, builder->facts.items[index].means}};
    if (meaning->checking) {
        actli_build_error(builder, found.place, NULL, "its condition depends on itself");
        return meaning;
    }
    check_level(builder, builder->level);
    found.deepest_level = builder->level;
    meaning->checking = true;
    const actli_expr *expr = parse(builder, found.place);
    const bool too_deep = ++builder->meaning_depth > MAX_MEANING_DEPTH;
    const bool good = expr && !too_deep && check(builder, &found, expr);
    builder->meaning_depth--;
    if (too_deep || found.depth >= MAX_MEANING_DEPTH) {
        actli_over_limit(builder, "levels of facts that name other facts", MAX_MEANING_DEPTH);
    }
    *meaning = (actli_meaning){.expr = good ? expr : NULL,
                               .depth = found.depth + 1,
                               .levels = found.deepest_level - builder->level,
                               .checked = true};
    return meaning;
}

static bool check_leaf(actli_builder *builder, checking *found, const actli_expr *leaf) {
    const actli_term term = actli_resolve(builder, found->place, leaf);
    if (term.kind == ACTLI_TERM_ACTIVE && !found->may_name_actions) {
        actli_build_error(
            builder, found->place, leaf->at,
            "active() is for never rules only, outside within(): give the action a tag, "
            "and test that");
        return false;
    }
    if (term.kind == ACTLI_TERM_WITHIN) {
        const bool before = found->may_name_actions;
        found->may_name_actions = false;
        const bool good = check(builder, found, leaf->child);
        found->may_name_actions = before;
        return good;
    }
    if (term.kind == ACTLI_TERM_FACT &&
        builder->moveset->facts.items[term.index].kind == ACTLI_FACT_MEANS) {
        const actli_meaning *meaning = check_meaning(builder, term.index);
        found->depth = meaning->depth > found->depth ? meaning->depth : found->depth;
        check_level(builder, builder->level + meaning->levels);
        note_level(found, builder->level + meaning->levels);
        return meaning->expr != NULL;
    }
    return term.kind != ACTLI_TERM_FAULTY;
}

static bool check(actli_builder *builder, checking *found, const actli_expr *expr) {
    if (expr->kind == ACTLI_EXPR_BOOL) {
        return true;
    }
    note_level(found, ++builder->level);
    bool good = true;
    if (expr->kind == ACTLI_EXPR_NOT || expr->kind == ACTLI_EXPR_AND ||
        expr->kind == ACTLI_EXPR_OR) {
        for (const actli_expr *child = expr->child; child; child = child->next) {
            good = check(builder, found, child) && good;
        }
    } else {
        good = check_leaf(builder, found, expr);
    }
    builder->level--;
    return good;
}

static int32_t compile(actli_builder *builder, const actli_expr *expr, int32_t if_true) {
    const int32_t entry = actli_compile(&builder->compiler, expr, if_true, ACTLI_FALSE);
    if (builder->compiler.arena->failed) {
        actli_check_memory(builder, NULL);
    }
    return entry;
}

/// Adds a bit to a condition's masks, unless it is there already or lies in a third word.
static bool require_bit(actli_condition *condition, int32_t bit, bool wanted) {
    const uint32_t word = (uint32_t)bit / 64U;
    const uint64_t own = UINT64_C(1) << (uint32_t)bit % 64U;
    uint64_t *mask = word ? &condition->later_mask : &condition->mask;
    uint64_t *want = word ? &condition->later_want : &condition->want;
    if ((*mask & own) || (word && *mask && word != condition->later_word)) {
        return false;
    }
    *mask |= own;
    *want |= wanted ? own : 0;
    condition->later_word = word ? word : condition->later_word;
    return true;
}

/// Moves the tests at the head of a program that must all pass into masked comparisons.
static actli_condition fold(const actli_builder *builder, int32_t entry) {
    actli_condition condition = {.rest = entry};
    while (condition.rest >= 0) {
        const actli_branch *branch = &builder->compiler.branches.items[condition.rest];
        const bool wanted = branch->if_false == ACTLI_FALSE;
        if ((!wanted && branch->if_true != ACTLI_FALSE) ||
            !require_bit(&condition, branch->atom, wanted)) {
            break;
        }
        condition.rest = wanted ? branch->if_true : branch->if_false;
    }
    return condition;
}

/// A parameter is the same by its id and not by its value, so tuning keeps the layout.
static bool same_operand(actli_operand a, actli_operand b) {
    return a.kind == b.kind && a.index == b.index && a.value == b.value;
}

static int32_t bit_of_atom(actli_builder *builder, actli_atom atom) {
    actl_moveset *moveset = builder->moveset;
    for (size_t i = 0; i < moveset->atoms.count; i++) {
        const actli_atom *other = &moveset->atoms.items[i];
        if (other->kind == atom.kind && other->index == atom.index &&
            same_operand(other->left, atom.left) && same_operand(other->right, atom.right)) {
            return other->bit;
        }
    }
    atom.bit = actli_new_bit(builder);
    *(actli_atom *)ACTLI_ADD(builder, &moveset->atoms) = atom;
    if (atom.kind == ACTLI_ATOM_PRESSED || atom.kind == ACTLI_ATOM_RELEASED) {
        moveset->edge_buttons |= (uint16_t)(1U << (uint32_t)atom.index);
    }
    return atom.bit;
}

static const char *history_name(actli_builder *builder, const actli_expr *expr) {
    if (expr->kind == ACTLI_EXPR_NAME) {
        return builder->moveset->facts.items[actl_find_fact(builder->moveset, expr->text)].name;
    }
    char *name =
        actli_check_memory(builder, actli_arena_allocate(&builder->scratch, expr->length + 1, 1));
    size_t length = 0;
    for (size_t i = 0; i < expr->length; i++) {
        if (!strchr(" \t\r\n", expr->at[i])) {
            name[length++] = expr->at[i];
        }
    }
    return name;
}

static int32_t history_of(actli_builder *builder, const actli_expr *expr) {
    actl_moveset *moveset = builder->moveset;
    const char *name = history_name(builder, expr);
    const int32_t found = ACTLI_FIND(moveset->histories.items, moveset->histories.count, name);
    if (found >= 0) {
        return found;
    }
    const actli_condition condition = fold(builder, compile(builder, expr, ACTLI_TRUE));
    const int32_t history = (int32_t)moveset->histories.count;
    const actli_history made = {.name = actli_copy_string(builder, name), .condition = condition};
    *(actli_history *)ACTLI_ADD(builder, &moveset->histories) = made;
    if (expr->kind == ACTLI_EXPR_NAME) {
        moveset->facts.items[actl_find_fact(moveset, name)].history = history;
    }
    return history;
}

static int32_t compile_leaf(actli_compiler *compiler, const actli_expr *leaf, int32_t if_true,
                            int32_t if_false) {
    actli_builder *builder = compiler->user;
    builder->leaf_count += 1 + leaf->length / 64;
    if (builder->leaf_count > MAX_LEAVES) {
        actli_over_limit(builder, "terms in its conditions, with named ones expanded", MAX_LEAVES);
    }
    actli_term term = actli_resolve(builder, (actli_place){.kind = "condition"}, leaf);
    int32_t bit = term.index;
    if (term.kind == ACTLI_TERM_WITHIN) {
        term.atom.index = history_of(builder, leaf->child);
        const int32_t before =
            actli_add_branch(compiler, bit_of_atom(builder, term.atom), if_true, if_false);
        return actli_compile(compiler, leaf->child, if_true, before);
    }
    if (term.kind == ACTLI_TERM_FACT) {
        bit = builder->moveset->facts.items[term.index].bit;
        if (bit == ACTLI_NONE) {
            return actli_compile(compiler, builder->meanings[term.index].expr, if_true, if_false);
        }
        builder->moveset->compares_sides |= bit >= ACTLI_TOWARD_WALL && bit < ACTLI_BUILT_IN_FACTS;
    } else if (term.kind == ACTLI_TERM_ATOM) {
        bit = bit_of_atom(builder, term.atom);
    }
    return term.negated ? actli_add_branch(compiler, bit, if_false, if_true)
                        : actli_add_branch(compiler, bit, if_true, if_false);
}

void actli_compile_facts(actli_builder *builder) {
    actl_moveset *moveset = builder->moveset;
    builder->compiler =
        (actli_compiler){.arena = &builder->scratch, .leaf = compile_leaf, .user = builder};
    builder->meanings =
        actli_check_memory(builder, actli_arena_allocate(&builder->scratch, moveset->facts.count,
                                                         sizeof *builder->meanings));
    for (int32_t i = 0; i < (int32_t)moveset->facts.count; i++) {
        actli_fact *fact = &moveset->facts.items[i];
        if (fact->kind == ACTLI_FACT_MEANS && check_meaning(builder, i)->expr) {
            fact->entry = compile(builder, builder->meanings[i].expr, ACTLI_TRUE);
        }
    }
    for (size_t i = 0; i < builder->resources.count; i++) {
        const actl_resource_desc *resource = &builder->resources.items[i];
        const actli_place place = {"resource", resource->name, "refill", resource->refill};
        moveset->numbers.items[i].refill =
            actli_compile_condition(builder, place, ACTLI_NONE, NULL);
    }
}

static actli_clauses split(actli_builder *builder, const actli_expr *expr, int32_t predicate) {
    const actli_expr *first = expr && expr->kind == ACTLI_EXPR_AND ? expr->child : expr;
    size_t count = 0;
    for (const actli_expr *term = first; term; term = term->next) {
        count++;
    }
    actli_clause *clauses = ACTLI_NEW(builder, count + 1, actli_clause);
    count = 0;
    for (const actli_expr *term = first; term; term = term->next) {
        const char *text =
            actli_check_memory(builder, actli_arena_string(builder->arena, term->at, term->length));
        clauses[count++] = (actli_clause){text, compile(builder, term, ACTLI_TRUE)};
    }
    if (predicate != ACTLI_TRUE) {
        clauses[count++] = (actli_clause){"its C predicate", predicate};
    }
    return (actli_clauses){clauses, count};
}

actli_condition actli_compile_condition(actli_builder *builder, actli_place place, int32_t bit,
                                        actli_clauses *clauses) {
    const actli_expr *expr = place.text ? parse(builder, place) : NULL;
    if (expr && !check(builder, &(checking){.place = place}, expr)) {
        expr = NULL;
    }
    const int32_t predicate =
        bit == ACTLI_NONE ? ACTLI_TRUE
                          : actli_add_branch(&builder->compiler, bit, ACTLI_TRUE, ACTLI_FALSE);
    if (builder->scratch.failed) {
        actli_check_memory(builder, NULL);
    }
    if (clauses) {
        *clauses = split(builder, expr, predicate);
    }
    return fold(builder, expr ? compile(builder, expr, predicate) : predicate);
}

actli_condition actli_compile_tree(actli_builder *builder, actli_place place,
                                   const actli_expr *expr) {
    const bool good = check(builder, &(checking){.place = place}, expr);
    return fold(builder, good ? compile(builder, expr, ACTLI_TRUE) : ACTLI_FALSE);
}

static bool names_lost_action(const actli_builder *builder, const actli_expr *expr) {
    if (expr->kind == ACTLI_EXPR_CALL && !strcmp(expr->text, "active")) {
        return ACTLI_FIND(builder->actions.items, builder->actions.count, expr->child->text) < 0;
    }
    for (const actli_expr *child = expr->child; child; child = child->next) {
        if (names_lost_action(builder, child)) {
            return true;
        }
    }
    return false;
}

/// Checks rules or assumptions, and adds the good ones to `list`.
static void check_rules(actli_builder *builder, const char *kind, const char *const *texts,
                        size_t count, bool inherited, actli_condition_list *list) {
    const actli_place array = {.kind = "moveset", .name = builder->own->name, .field = "rules"};
    if (!inherited && !actli_check_array(builder, array, (const void *)texts, count)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        checking found = {.place = {.kind = kind, .text = actli_copy_string(builder, texts[i])},
                          .may_name_actions = true};
        const actli_expr *expr = found.place.text ? parse(builder, found.place) : NULL;
        if (!found.place.text) {
            actli_build_error(builder, found.place, NULL, "it is empty");
        } else if (expr && !(inherited && names_lost_action(builder, expr)) &&
                   check(builder, &found, expr)) {
            *(const char **)ACTLI_ADD(builder, list) = found.place.text;
        }
    }
}

void actli_check_rules(actli_builder *builder) {
    const actl_moveset_desc *const sources[] = {builder->parent, builder->own};
    for (size_t i = 0; i < ACTLI_COUNT(sources); i++) {
        const actl_moveset_desc *desc = sources[i];
        const bool inherited = desc == builder->parent;
        check_rules(builder, "never rule", desc->rules, desc->rule_count, inherited,
                    &builder->rules);
        check_rules(builder, "assumption", desc->assumptions, desc->assumption_count, inherited,
                    &builder->assumptions);
    }
}
