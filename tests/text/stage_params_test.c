// A game that does not say which parameters it reads gets no complaint about the stage's.
#include "support.h"

#include <actionctl/stage.h>
#include <stdlib.h>

Test(stage_params, none_is_taken_for_a_misspelling_of_a_stock_parameter) {
    static const char *const parents[] = {"basic", "hero", "precision"};
    for (size_t i = 0; i < sizeof parents / sizeof *parents; i++) {
        actl_moveset *parent = actl_moveset_stock(parents[i], NULL, NULL);
        char names[] = ACTL_STAGE_PARAMS;
        for (const char *name = strtok(names, " "); name; name = strtok(NULL, " ")) {
            text_builder text = {0};
            append(&text, "moveset m extends %s { param %s = 3 }", parents[i], name);
            diagnostics kept = {0};
            const actl_moveset_text_desc loader = {.report = keep_diagnostic, .report_user = &kept};
            actl_moveset_destroy(actl_moveset_parse(text.bytes, text.length, &loader, NULL));
            // The stage shares a few with stock behaviours, and a moveset without those is told so.
            cr_expect(!kept.count || strstr(kept.last.message, "is for the behaviour"), "%s",
                      kept.last.message);
            free(text.bytes);

            const actl_moveset_desc desc = {
                .extends = parent, .params = &(actl_param){name, 3}, .param_count = 1};
            actl_error error = {0};
            actl_moveset *moveset = actl_moveset_create(&desc, &error);
            cr_expect_not_null(moveset, "%s", error.message);
            actl_moveset_destroy(moveset);
        }
        actl_moveset_destroy(parent);
    }
}
