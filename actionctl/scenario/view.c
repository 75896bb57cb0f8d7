// Locks, lines and menus are read off the steps that are running and stored nowhere else, so none
// can outlast its scene.
#include "scenario/engine.h"

typedef struct findings {
    uint32_t wanted; ///< The id of the only line or menu to find, or zero.
    actli_cell *line, *menu;
    uint32_t locking_scene;
} findings;

static uint32_t local(const actli_cell *step, int index) {
    return actli_to_count(actli_step_locals(step)[index]);
}

/// A line that holds a scene up comes before one that does not, and then the newer before the
/// older.
static bool outranks(const actli_cell *line, const actli_cell *other) {
    const uint32_t timed = local(line, ACTLI_SAY_TIMED);
    return timed != local(other, ACTLI_SAY_TIMED)
               ? !timed
               : local(line, ACTLI_SAY_LINE) > local(other, ACTLI_SAY_LINE);
}

static void look_at(actli_step_visitor *visitor, actli_cell *step) {
    findings *found = visitor->user;
    const uint16_t type = step->head.type;
    const bool locks =
        type == ACTLI_TYPE_DIALOGUE || (type == ACTLI_TYPE_NAMED && local(step, ACTLI_NAMED_LOCKS));
    if (locks && !found->locking_scene) {
        found->locking_scene = visitor->scene->id;
    }
    if (actli_is_halted(visitor->scene)) {
        return;
    }
    if (type == ACTLI_TYPE_SAY && !local(step, ACTLI_SAY_CONFIRMED) &&
        (!found->wanted || found->wanted == local(step, ACTLI_SAY_LINE)) &&
        (!found->line || outranks(step, found->line))) {
        found->line = step;
    }
    const uint32_t menu = type == ACTLI_TYPE_STATE ? local(step, ACTLI_STATE_MENU) : 0;
    if (menu && (!found->wanted || found->wanted == menu) &&
        (!found->menu || menu > local(found->menu, ACTLI_STATE_MENU))) {
        found->menu = step;
    }
}

static findings look(const actl_runner *runner, uint32_t wanted) {
    findings found = {.wanted = wanted};
    actli_visit_steps(&(actli_step_visitor){.runner = runner, .visit = look_at, .user = &found});
    return found;
}

static bool is_offered(const actli_cell *state, uint32_t option) {
    return (local(state, ACTLI_STATE_OFFERED) >> option & 1U) && actli_option(state, option);
}

void actl_runner_view(const actl_runner *runner, actl_scene_view *view) {
    if (!view) {
        return;
    }
    const findings found = look(runner, 0);
    *view = (actl_scene_view){.locking_scene = found.locking_scene};
    if (found.line) {
        view->line = local(found.line, ACTLI_SAY_LINE);
        view->speaker = actli_node_text(actli_argument(found.line, 0));
        view->text = actli_node_text(actli_argument(found.line, 1));
        view->line_ticks = found.line[1].progress.ticks;
        view->awaits_confirm = !local(found.line, ACTLI_SAY_TIMED);
    }
    for (uint32_t i = 0; found.menu && i < ACTL_MAX_OPTIONS; i++) {
        if (is_offered(found.menu, i)) {
            view->menu = local(found.menu, ACTLI_STATE_MENU);
            view->options[view->option_count++] =
                actli_node_text(actli_argument(actli_option(found.menu, i), 1));
        }
    }
    ACTLI_EACH_BLOCK(block, runner) {
        if (actli_is_live(block)) {
            if (block->locks && !view->locking_scene) {
                view->locking_scene = block->id;
            }
            view->skippable |= actli_is_skippable(block);
            if (block->value > 0) {
                view->camera_weight = block->value;
                view->camera = actli_shift_point(block->camera, block->shift);
            }
        }
    }
    view->input_locked = view->locking_scene != 0;
}

actl_result actl_runner_confirm(actl_runner *runner, uint32_t line) {
    const actli_cell *step = look(runner, line).line;
    if (!step || local(step, ACTLI_SAY_TIMED)) {
        return ACTL_ERROR_NOT_FOUND;
    }
    actli_step_locals(step)[ACTLI_SAY_CONFIRMED] = 1;
    return ACTL_OK;
}

actl_result actl_runner_choose(actl_runner *runner, uint32_t menu, int32_t option) {
    const actli_cell *state = look(runner, menu).menu;
    if (!state) {
        return ACTL_ERROR_NOT_FOUND;
    }
    for (uint32_t i = 0; i < ACTL_MAX_OPTIONS && option >= 0; i++) {
        if (is_offered(state, i) && option-- == 0) {
            actli_step_locals(state)[ACTLI_STATE_CHOSEN] = i + 1;
            actli_step_locals(state)[ACTLI_STATE_MENU] = 0;
            return ACTL_OK;
        }
    }
    return ACTL_ERROR_ARGUMENT;
}
