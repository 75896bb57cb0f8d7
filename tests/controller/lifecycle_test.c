// An action leaves nothing behind, whatever ends it and whatever its callbacks do.
#include "rig.h"

#include <float.h>
#include <math.h>
#include <string.h>

TestSuite(lifecycle, .fini = rig_free);

static rig *start_attack(int ticks) {
    const actl_action_desc longer = {.name = "attack", .ticks = 20};
    rig *player = rig_make("basic", (actl_moveset_desc){.actions = &longer, .action_count = 1});
    rig_request(player, "attack");
    rig_step(player, ticks);
    cr_assert_eq(player->out.hitbox_count, 1);
    return player;
}

static void expect_one_exit(rig *player, actl_reason reason, const char *successor) {
    rig_step(player, 1);
    const actl_event *exit = rig_last(player, ACTL_EVENT_EXIT, "attack");
    cr_expect_eq(exit->reason, reason);
    cr_expect_lt(exit, rig_last(player, ACTL_EVENT_ENTER, successor));
    cr_expect_eq(player->out.hitbox_count, 0);
    rig_step(player, 40);
    cr_expect_eq(rig_count(player, ACTL_EVENT_EXIT, "attack"), 1);
}

Test(lifecycle, a1_an_action_exits_once_with_its_reason) {
    expect_one_exit(start_attack(20), ACTL_REASON_FINISHED, "idle");
    for (int tick = 5; tick <= 20; tick += 15) {
        rig *player = start_attack(tick);
        actl_hit(player->moveset, player->controller, 1, (actl_vec2){0, 0}, 0);
        expect_one_exit(player, tick < 20 ? ACTL_REASON_INTERRUPTED : ACTL_REASON_FINISHED, "hurt");
    }
    rig *player = start_attack(5);
    const int32_t attack = actl_find_action(player->moveset, "attack");
    cr_expect(actl_is_enabled(player->moveset, player->controller, attack));
    actl_enable(player->moveset, player->controller, attack, false);
    cr_expect_not(actl_is_enabled(player->moveset, player->controller, attack));
    cr_expect_not(actl_is_enabled(player->moveset, player->controller, -1));
    expect_one_exit(player, ACTL_REASON_DISABLED, "idle");
    player = start_attack(5);
    actl_stop(player->moveset, player->controller, ACTL_REASON_DESTROYED, NULL, &player->events);
    expect_one_exit(player, ACTL_REASON_DESTROYED, "idle");
}

static void ask_a(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    (void)out;
    actl_signal(context, "a", 0);
    actl_finish(context);
}

static void ask_b(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    actl_signal(context, "b", 2.5F);
    actl_controller *own = ((rig *)context->user)->controller;
    cr_expect_eq(actl_step(context->moveset, own, &(actl_input){0}, out, NULL), ACTL_ERROR_BUSY);
}

static void ask_b_and_finish(const actl_state *state, actl_output *out, actl_context *context) {
    ask_b(state, out, context);
    actl_finish(context);
}

static void ask_c(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    (void)out;
    actl_signal(context, "c", 0);
}

static void use_payload(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    out->velocity.x = context->payload;
}

Test(lifecycle, a2_what_a_callback_requests_waits_for_the_next_tick) {
    const actl_action_desc actions[] = {
        {.name = "idle"},
        {.name = "a", .kind = ACTL_ADHOC, .enter = ask_b, .exit = ask_c},
        {.name = "b", .kind = ACTL_ADHOC, .update = use_payload},
        {.name = "c", .kind = ACTL_ADHOC}};
    rig *player = rig_make(NULL, (actl_moveset_desc){LIST(actions, action_count, actions)});
    player->user = player;
    rig_request(player, "a");
    rig_step(player, 1);
    cr_expect_str_eq(rig_action(player), "a");
    rig_step(player, 1);
    cr_expect_str_eq(rig_action(player), "b");
    cr_expect_eq(player->out.velocity.x, 2.5);
    rig_step(player, 1);
    cr_expect_str_eq(rig_action(player), "c");
}

Test(lifecycle, a3_actions_that_finish_at_once_and_request_each_other_take_a_tick_each) {
    const actl_action_desc actions[] = {
        {.name = "idle"},
        {.name = "a", .kind = ACTL_ADHOC, .enter = ask_b_and_finish},
        {.name = "b", .kind = ACTL_ADHOC, .enter = ask_a}};
    rig *player = rig_make(NULL, (actl_moveset_desc){LIST(actions, action_count, actions)});
    player->user = player;
    rig_request(player, "a");
    rig_step(player, 100);
    cr_expect_eq(rig_count(player, ACTL_EVENT_ENTER, "a"), 50);
    cr_expect_eq(rig_count(player, ACTL_EVENT_WARNING, "b"), 1);
}

static void destroy_self(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    (void)out;
    rig *player = context->user;
    actl_stop(player->moveset, player->controller, ACTL_REASON_DESTROYED, NULL, NULL);
    actl_controller_destroy(player->moveset, player->controller);
    player->controller = NULL;
}

Test(lifecycle, a_callback_may_destroy_its_own_controller) {
    const actl_action_desc attack = {.name = "attack", .enter = destroy_self};
    rig *player = rig_make("basic", (actl_moveset_desc){.actions = &attack, .action_count = 1});
    player->user = player;
    rig_request(player, "attack");
    rig_step(player, 1);
    cr_expect_eq(rig_last(player, ACTL_EVENT_EXIT, "attack")->reason, ACTL_REASON_DESTROYED);
    cr_expect_eq(player->out.hitbox_count, 0);
}

static void spoil(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    (void)context;
    *out = (actl_output){.velocity = {NAN, 1}, .facing = -9, .hitbox_count = 200};
}

Test(lifecycle, a_spoilt_output_is_mended_and_its_action_named) {
    const actl_action_desc idle = {.name = "idle", .update = spoil};
    rig *player = rig_make(NULL, (actl_moveset_desc){.actions = &idle, .action_count = 1});
    rig_step(player, 1);
    cr_expect(player->out.velocity.x == 0 && player->out.size.y == 1 && player->out.facing == -1);
    cr_expect_leq(player->out.hitbox_count, ACTL_MAX_HITBOXES);
    cr_expect_eq(rig_count(player, ACTL_EVENT_WARNING, "idle"), 3);
}

static const float not_finite[] = {NAN, INFINITY, -INFINITY};

/// Sets the floats that a struct begins with to the largest value, so that their sum overflows.
static void fill_floats(void *start, size_t count) {
    for (size_t i = 0; i < count; i++) {
        memcpy((char *)start + i * sizeof(float), &(float){FLT_MAX}, sizeof(float));
    }
}

Test(lifecycle, each_float_of_an_input_may_be_huge_but_must_be_finite) {
    rig *player = rig_make("basic", (actl_moveset_desc){0});
    actl_intent intent = {0};
    actl_body body = {0};
    const actl_input input = {.intent = &intent, .body = &body};
    const struct {
        void *start;
        size_t count;
    } parts[] = {{&intent, offsetof(actl_intent, held) / sizeof(float)},
                 {&body, offsetof(actl_body, material) / sizeof(float)}};
    for (size_t part = 0; part < COUNT(parts); part++) {
        for (size_t i = 0; i < parts[part].count * COUNT(not_finite); i++) {
            memset(parts[part].start, 0, parts[part].count * sizeof(float));
            memcpy((char *)parts[part].start + i / COUNT(not_finite) * sizeof(float),
                   &not_finite[i % COUNT(not_finite)], sizeof(float));
            cr_expect_eq(actl_step(player->moveset, player->controller, &input, &player->out, NULL),
                         ACTL_ERROR_ARGUMENT, "part %zu, case %zu", part, i);
        }
        fill_floats(parts[part].start, parts[part].count);
        cr_expect_eq(actl_step(player->moveset, player->controller, &input, &player->out, NULL),
                     ACTL_OK);
    }
}

static void write_given_output(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    *out = *(const actl_output *)context->user;
}

Test(lifecycle, each_float_of_an_output_may_be_huge_but_must_be_finite) {
    const actl_action_desc idle = {.name = "idle", .update = write_given_output};
    rig *player = rig_make(NULL, (actl_moveset_desc){.actions = &idle, .action_count = 1});
    const size_t count = offsetof(actl_output, facing) / sizeof(float);
    actl_output given = {.facing = 1};
    const actl_input input = {.user = &given};
    for (size_t i = 0; i < count * COUNT(not_finite); i++) {
        given = (actl_output){.size = {1, 1}, .facing = 1};
        memcpy((char *)&given + i / COUNT(not_finite) * sizeof(float),
               &not_finite[i % COUNT(not_finite)], sizeof(float));
        actl_step(player->moveset, player->controller, &input, &player->out, &player->events);
        cr_expect_eq(rig_count(player, ACTL_EVENT_WARNING, "idle"), (int)i + 1);
    }
    fill_floats(&given, count);
    actl_step(player->moveset, player->controller, &input, &player->out, NULL);
    cr_expect(player->out.velocity.x == FLT_MAX && player->out.size.y == FLT_MAX);
}

Test(lifecycle, bad_arguments_are_refused_and_change_nothing) {
    rig *player = start_attack(3);
    const actl_moveset *moveset = player->moveset;
    actl_controller *controller = player->controller;
    actl_moveset *other = actl_moveset_stock("hero", NULL, NULL);
    unsigned char before[256];
    memcpy(before, controller, actl_controller_size(moveset));
    const actl_input inputs[] = {{.body = &(actl_body){.water_depth = NAN}},
                                 {.body = &(actl_body){.position.x = -INFINITY}},
                                 {.intent = &(actl_intent){.stick.y = NAN}},
                                 {.intent = &(actl_intent){.pace = INFINITY}}};
    for (size_t i = 0; i < COUNT(inputs); i++) {
        cr_expect_eq(actl_step(moveset, controller, &inputs[i], &player->out, NULL),
                     ACTL_ERROR_ARGUMENT);
    }
    cr_expect_eq(actl_step(other, controller, &(actl_input){0}, &player->out, NULL),
                 ACTL_ERROR_ARGUMENT);
    cr_expect_eq(actl_step(moveset, controller, NULL, &player->out, NULL), ACTL_ERROR_ARGUMENT);
    cr_expect_eq(actl_request(moveset, controller, -1, 0), ACTL_ERROR_NOT_FOUND);
    cr_expect_eq(actl_request(moveset, controller, 0, NAN), ACTL_ERROR_ARGUMENT);
    cr_expect_eq(actl_set_fact(moveset, controller, actl_find_fact(moveset, "on_ground"), true),
                 ACTL_ERROR_ARGUMENT);
    cr_expect_eq(actl_enable(moveset, controller, actl_find_action(moveset, "idle"), false),
                 ACTL_ERROR_ARGUMENT);
    cr_expect_eq(actl_impulse(moveset, controller, (actl_vec2){0, INFINITY}), ACTL_ERROR_ARGUMENT);
    cr_expect_eq(actl_freeze(moveset, controller, -1), ACTL_ERROR_ARGUMENT);
    cr_expect_arr_eq(before, controller, actl_controller_size(moveset));
    actl_moveset_destroy(other);
}

Test(lifecycle, too_many_requests_are_refused_and_the_rest_answered) {
    rig *player = rig_make("basic", (actl_moveset_desc){0});
    for (int i = 0; i < 255; i++) {
        rig_request(player, "attack");
    }
    cr_expect_eq(actl_request(player->moveset, player->controller,
                              actl_find_signal(player->moveset, "attack"), 0),
                 ACTL_ERROR_CAPACITY);
    rig_step(player, 1);
    cr_expect_eq(rig_count(player, ACTL_EVENT_REJECT, "attack"), 254);
    cr_expect_eq(rig_count(player, ACTL_EVENT_ENTER, "attack"), 1);
}

Test(lifecycle, hits_on_one_tick_do_not_depend_on_their_order) {
    const actl_resource_desc health = {.name = "health", .max = 5};
    const actl_vec2 blows[] = {{2, 0}, {-7, 3}};
    for (size_t first = 0; first < 2; first++) {
        rig *player =
            rig_make("basic", (actl_moveset_desc){.resources = &health, .resource_count = 1});
        actl_hit(player->moveset, player->controller, 0, blows[first], 1);
        actl_hit(player->moveset, player->controller, 0, blows[1 - first], 2);
        rig_step(player, 1);
        cr_expect(player->out.velocity.x == -7 && player->out.velocity.y == 3);
        cr_expect_eq(actl_get_number(player->moveset, player->controller,
                                     actl_find_number(player->moveset, "health")),
                     2);
    }
}

Test(lifecycle, a_speculative_step_drops_its_events) {
    rig *player = rig_make("basic", (actl_moveset_desc){0});
    actl_step(player->moveset, player->controller, &(actl_input){.speculative = true}, &player->out,
              &player->events);
    cr_expect_str_eq(rig_action(player), "fall");
    cr_expect_eq(player->events.count, 0);
}
