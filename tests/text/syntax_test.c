// What each piece of the language means.
#include "support.h"

#include <actionctl/inspect.h>
#include <stdlib.h>

static const actl_fact_desc *fact_named(const actl_moveset *moveset, const char *name) {
    const actl_moveset_desc *desc = actl_moveset_describe(moveset);
    for (size_t i = 0; i < desc->fact_count; i++) {
        if (strcmp(desc->facts[i].name, name) == 0) {
            return &desc->facts[i];
        }
    }
    cr_assert_fail("no fact %s", name);
    abort();
}

Test(syntax, declarations_fill_the_descriptor) {
    actl_moveset *moveset = must_parse(every_feature);
    const actl_moveset_desc *desc = actl_moveset_describe(moveset);
    cr_expect_str_eq(desc->name, "knight");
    cr_expect_eq(desc->tick_rate, 120);
    cr_expect_eq(actl_find_action(moveset, "drop"), -1);
    cr_expect_eq(actl_find_action(moveset, "air_jump"), -1);
    cr_expect_eq(actl_moveset_param(moveset, "run_speed", 0), 7.5F);
    cr_expect_eq(desc->numbers[desc->number_count - 1].value, -2);
    cr_expect(!fact_named(moveset, "shielded")->initial && fact_named(moveset, "armed")->initial);
    cr_expect(fact_named(moveset, "dazed")->transient && fact_named(moveset, "sharp")->tag);
    cr_expect_str_eq(fact_named(moveset, "braced")->means, "on_ground && shielded");

    const actl_resource_desc *stamina = &desc->resources[desc->resource_count - 2];
    cr_expect_str_eq(stamina->max_param, "most_stamina");
    cr_expect_str_eq(stamina->refill, "on_ground");
    cr_expect(stamina->rate == 0.5F && stamina[1].max == 2);

    const actl_modifier_desc *ice = &desc->modifiers[desc->modifier_count - 3];
    cr_expect(ice->scale == 1.5F && ice->add == -1 && !ice->replace);
    cr_expect(ice[1].replace && ice[1].add == 4);
    cr_expect(ice[2].replace && ice[2].add == 0, "a scale of 0 is not the descriptor's default");
    cr_expect_str_eq(desc->rules[desc->rule_count - 1], "active(lunge) && hurt");
    actl_moveset_destroy(moveset);
}

Test(syntax, fields_fill_the_action) {
    actl_moveset *moveset = must_parse(every_feature);
    const actl_action_desc *guard = action_named(moveset, "guard");
    cr_expect(guard->kind == ACTL_PASSIVE && guard->priority == 45);
    cr_expect_str_eq(guard->when, "braced && !busy");
    cr_expect_str_eq(guard->keep_while, "shielded");
    cr_expect_str_eq(guard->restart, "hit");
    cr_expect(guard->entry_cost == 0 && guard->tick_cost == 2);
    cr_expect(guard->param_count == 1 && guard->params[0].value == 1);

    const actl_action_desc *lunge = action_named(moveset, "lunge");
    cr_expect(lunge->kind == ACTL_ADHOC && lunge->buffer == 4 && lunge->entry_cost == 1);
    cr_expect_str_eq(lunge->on, "dash");
    cr_assert_eq(lunge->phase_count, 3);
    cr_expect_str_eq(lunge->phases[0].ticks_param, "windup");
    cr_expect_str_eq(lunge->phases[1].tags, "sharp loud");
    const actl_hitbox *box = &lunge->phases[1].hitbox;
    cr_expect(box->offset.x == 0.5F && box->offset.y == 0.25F && box->size.x == 1);
    cr_expect(box->knockback.y == -2 && box->damage == 3 && box->stop_ticks == 5);
    cr_expect(!lunge->phases[2].name && lunge->phases[2].priority == ACTL_ZERO);
    cr_expect_str_eq(action_named(moveset, "shoot")->layer, "arms");
    cr_expect_eq(action_named(moveset, "shoot")->priority, -5);
    actl_moveset_destroy(moveset);
}

Test(syntax, a_change_keeps_the_fields_that_it_does_not_name) {
    actl_moveset *moveset = must_parse(every_feature);
    const actl_action_desc *attack = action_named(moveset, "attack");
    cr_expect(attack->kind == ACTL_ADHOC && attack->priority == 60 && attack->cooldown == 5);
    cr_expect_str_eq(attack->ticks_param, "windup");
    const actl_action_desc *jump = action_named(moveset, "jump");
    cr_expect(jump->buffer == 0 && !jump->buffer_param && jump->when && jump->behaviour);
    actl_moveset_destroy(moveset);
}

Test(syntax, keep_takes_only_the_named_actions) {
    actl_moveset *moveset = must_parse("moveset m extends basic { keep idle, run  keep fall }");
    cr_expect_eq(actl_moveset_describe(moveset)->action_count, 3);
    cr_expect_geq(actl_find_action(moveset, "fall"), 0);
    actl_moveset_destroy(moveset);
}

Test(syntax, allow_leaves_out_one_inherited_rule_and_changes_nothing_else) {
    actl_moveset *plain = must_parse("moveset m extends hero { }");
    actl_moveset *eased = must_parse("moveset a extends hero { never hit  never struck }\n"
                                     "moveset m extends a { allow struck  allow /* too */ hit }");
    char *texts[] = {printed(plain), printed(eased)};
    cr_expect_str_eq(texts[0], texts[1]);
    free(texts[0]);
    free(texts[1]);
    actl_moveset_destroy(plain);
    actl_moveset_destroy(eased);
}

Test(syntax, a_large_priority_is_read_exactly) {
    actl_moveset *moveset = must_parse("moveset m { passive a { priority 2000000001 } }");
    cr_expect_eq(action_named(moveset, "a")->priority, 2000000001);
    actl_moveset_destroy(moveset);
}

Test(syntax, no_word_is_reserved) {
    actl_moveset *moveset = must_parse("moveset moveset { fact scenario, when passive idle {}\n"
                                       "passive passive { when when while scenario tags do } }");
    cr_expect_str_eq(action_named(moveset, "passive")->keep_while, "scenario");
    actl_moveset_destroy(moveset);
}

Test(syntax, a_moveset_is_chosen_by_name) {
    actl_error error;
    actl_moveset_text_desc desc = {.name = "base"};
    actl_moveset *moveset = actl_moveset_parse(every_feature, strlen(every_feature), &desc, &error);
    cr_expect_geq(actl_find_action(moveset, "air_jump"), 0);
    actl_moveset_destroy(moveset);
    desc.name = "night";
    cr_expect_null(actl_moveset_parse(every_feature, strlen(every_feature), &desc, &error));
    cr_expect_eq(error.code, ACTL_ERROR_NOT_FOUND);
    cr_expect_str_eq(error.message, "there is no moveset 'night'; did you mean 'knight'?");
}

static void soar(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    (void)context;
    out->velocity.y = 9;
}

static bool is_high(const actl_state *state, const actl_context *context) {
    (void)context;
    return state->body.position.y > 5;
}

static const char bound_text[] = "moveset bird extends egg {\n"
                                 "  predicate high\n"
                                 "  passive glide { when high  do soar }\n"
                                 "}";

Test(syntax, the_game_binds_behaviours_predicates_and_bases) {
    actl_moveset *egg = must_parse("moveset egg { passive idle {} }");
    const actl_moveset_text_desc desc = {
        .behaviours = &(actl_behaviour_desc){.name = "soar", .update = soar},
        .behaviour_count = 1,
        .predicates = &(actl_fact_desc){.name = "high", .predicate = is_high},
        .predicate_count = 1,
        .bases = (const actl_moveset *[]){egg},
        .base_count = 1};
    actl_moveset *bird = actl_moveset_parse(bound_text, strlen(bound_text), &desc, NULL);
    actl_moveset_destroy(egg);
    cr_assert_not_null(bird);
    actl_controller *controller = actl_controller_create(bird, NULL);
    actl_output out;
    actl_step(bird, controller, &(actl_input){.body = &(actl_body){.position = {0, 6}}}, &out,
              NULL);
    cr_expect_eq(out.velocity.y, 9);
    actl_controller_destroy(bird, controller);
    actl_moveset_destroy(bird);
}

Test(syntax, an_unbound_name_is_an_error_in_a_game_and_a_warning_in_a_tool) {
    actl_moveset *egg = must_parse("moveset egg { passive idle {} }");
    for (int tool = 0; tool < 2; tool++) {
        diagnostics kept = {0};
        const actl_moveset_text_desc desc = {.bases = (const actl_moveset *[]){egg},
                                             .base_count = 1,
                                             .allow_unbound = tool,
                                             .report = keep_diagnostic,
                                             .report_user = &kept};
        actl_moveset *bird = actl_moveset_parse(bound_text, strlen(bound_text), &desc, NULL);
        cr_expect_eq(bird != NULL, tool);
        cr_assert_eq(kept.count, 2);
        cr_expect(kept.items[0].warning == tool && kept.items[1].warning == tool);
        cr_expect(kept.items[0].line == 2 && kept.items[0].column == 13);
        cr_expect(kept.items[1].line == 3 && kept.items[1].column == 33);
        actl_moveset_destroy(bird);
    }
    actl_moveset_destroy(egg);
}

Test(syntax, conditions_have_the_precedence_of_c) {
    const char *text = "a || !b && (vy <= -1.5) || within(c, 3)";
    actl_condition *root = actl_condition_parse(text, NULL, NULL);
    cr_assert_eq(root->kind, ACTL_CONDITION_OR);
    const actl_condition *both = root->child->next;
    cr_assert(both->kind == ACTL_CONDITION_AND && both->child->kind == ACTL_CONDITION_NOT);
    const actl_condition *comparison = both->child->next;
    cr_expect(comparison->kind == ACTL_CONDITION_LESS_EQUAL &&
              comparison->child->next->number == -1.5F);
    cr_expect(comparison->offset == 11 && comparison->length == strlen("(vy <= -1.5)"));
    cr_expect(both->next->kind == ACTL_CONDITION_CALL && !both->next->next);
    cr_expect_str_eq(both->next->name, "within");
    actl_condition_destroy(root);
}

static void note_places(const actl_moveset *moveset, const actl_source_map *map, void *user) {
    static const char *const actions[] = {"lunge", "idle"};
    for (size_t i = 0; i < 2; i++) {
        actl_error place;
        const bool found = actl_source_locate(map, ACTL_DECLARED_ACTION, actions[i], &place);
        append(user, "%s %d %d:%d, ", actl_moveset_describe(moveset)->name, found, place.line,
               place.column);
    }
}

Test(syntax, a_tool_visits_every_moveset_with_its_places) {
    text_builder seen = {0};
    cr_assert_eq(
        actl_moveset_visit(every_feature, strlen(every_feature), NULL, note_places, &seen, NULL),
        ACTL_OK);
    cr_expect_str_eq(seen.bytes, "base 0 1:9, base 0 1:9, knight 1 22:9, knight 0 3:9, ");
    free(seen.bytes);
}
