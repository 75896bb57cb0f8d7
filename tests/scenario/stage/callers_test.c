// Steps, atoms and methods know the actor that they are called for.
#include "on_stage.h"

#include <actionctl/stage_brains.h>

TestSuite(callers, .init = scratch_enter, .fini = scratch_leave);

static actl_actor step_actor, atom_actor, method_actor;

static void note_step(const actl_call *call) {
    step_actor = call->actor;
}

static bool note_atom(const actl_brain_call *call) {
    atom_actor = call->actor;
    return true;
}

static void note_method(const actl_brain_call *call) {
    method_actor = call->actor;
}

static play start(const char *objects) {
    static const actl_step_desc step = {.name = "note", .start = note_step};
    static const actl_brain_binding word = {"note", .atom = note_atom, .method = note_method};
    static const actl_stage_script_desc scripting = {.steps = &step, .step_count = 1};
    static const actl_stage_brain_desc brains = {.bindings = &word, .binding_count = 1};
    write_text("scenes.actl", "scenario first = start(sequence(wait(5), become(note())))");
    write_text("guard.brain",
               "states: {a, b} atoms: {note} methods: {note, run_first} state: a\n"
               "transitions: state: b condition: note methods: {note, run_first} state: b");
    step_actor = atom_actor = method_actor = 0;
    char *text = ascii_level_text(FLOOR, objects, "");
    actl_level *level = actl_level_load(
        &(actl_level_desc){.path = "one.tmx", .data = text, .data_size = strlen(text)}, NULL);
    free(text);
    return play_start(level,
                      (actl_stage_desc){.moveset_name = "basic",
                                        .script = "scenes.actl",
                                        .scripting = &scripting,
                                        .brains = &brains},
                      "");
}

static const char guard[] =
    "<object id='7' type='actor' name='guard' x='200' y='16'><point/><properties>"
    "<property name='brain' value='guard.brain'/></properties></object>";

Test(callers, a_brain_and_the_scenes_that_it_starts_run_for_its_actor) {
    play run = start(guard);
    play_to(&run, 20);
    const actl_actor wanted = actl_stage_find(run.stage, "guard");
    cr_expect(atom_actor == wanted && method_actor == wanted && step_actor == wanted);
    play_end(&run);
}

Test(callers, a_triggers_scene_runs_for_the_player_and_the_games_for_nobody) {
    play run = start("<object type='trigger' x='32' y='0' width='16' height='16'><properties>"
                     "<property name='scenario' value='first'/></properties></object>");
    play_to(&run, 20);
    cr_expect_eq(step_actor, actl_stage_find(run.stage, "player"));
    play_scene(&run, "first");
    play_to(&run, 40);
    cr_expect_eq(step_actor, 0);
    play_end(&run);
}

Test(callers, a_scene_keeps_its_actor_through_a_save_and_a_patch_that_adds_another) {
    play run = start(guard);
    play_to(&run, 3);
    const bytes save = save_of(run.stage);
    char patched[512];
    snprintf(patched, sizeof patched,
             "<object id='6' type='actor' x='100' y='16'><point/></object>%s", guard);
    play other = start(patched);
    load_into(other.stage, save);
    play_to(&other, 20);
    cr_expect_eq(step_actor, actl_stage_find(other.stage, "guard"));
    free(save.data);
    play_end(&run);
    play_end(&other);
}
