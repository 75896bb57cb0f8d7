// The least that plays a scenario: a script, a runner, and a step on each tick.
#include <actionctl/runner.h>
#include <stdio.h>

int main(void) {
    const char *text = "scenario hello = sequence(say(\"owl\", \"Who?\", 30), set(\"met\"))";
    actl_error error;
    actl_script *script = actl_script_create(&(actl_script_desc){.text = text}, &error);
    actl_runner *runner = script ? actl_runner_create(script, 0, &error) : NULL;
    if (!runner || !actl_runner_start(script, runner, &ACTL_TEXT("hello"), &error)) {
        fprintf(stderr, "%d:%d: %s\n", error.line, error.column, error.message);
        return 1;
    }
    for (uint32_t tick = 0; tick < 60; tick++) {
        actl_runner_step(script, runner, tick, NULL, NULL);
        actl_scene_view view;
        actl_runner_view(runner, &view);
        if (view.line && view.line_ticks == 1) {
            printf("%s: %s\n", view.speaker, view.text);
        }
    }
    const bool met = actl_runner_get(runner, NULL, "met") != 0;
    actl_runner_destroy(script, runner);
    actl_script_destroy(script);
    return met ? 0 : 1;
}
