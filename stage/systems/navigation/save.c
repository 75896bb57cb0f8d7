// Navigation in a save: each agent, the parts of the graph that are paid for, and the searches
// under way. If a patch has changed the level or an agent's moveset, it keeps its goal and finds
// the way again. So does an agent from an earlier version, whose progress was along another kind of
// graph.
#include "agent.h"

enum {
    SECTION_VERSION = 3,
    OLD_PROGRESS_BYTES = 5 * 4 + (3 + 6 + 8) * 4 + 24 * 4, ///< After the leader, before version 3.
    MAX_PAID = 1 << 24,
};

static void archive_indexes(actli_archive *archive, int32_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        actli_archive_i32(archive, &values[i]);
    }
}

static void read_old_route(actli_archive *archive, nav_route *route) {
    actli_archive_place(archive, &route->goal);
    actli_archive_float(archive, &route->distance);
    (void)actli_archive_bytes(archive, NULL, 4 * sizeof(float));
    actli_archive_u8(archive, &route->status);
    (void)actli_archive_bytes(archive, NULL, 2);
    actli_archive_u8(archive, &route->deaths);
    (void)actli_archive_bytes(archive, NULL, 8);
    actli_archive_actor(archive, &route->leader);
    (void)actli_archive_bytes(archive, NULL, OLD_PROGRESS_BYTES);
}

static void archive_route(actli_archive *archive, nav_route *route) {
    actl_vec2 *const points[] = {&route->hit_spot, &route->waypoint, &route->anchor};
    float *const floats[] = {&route->distance, &route->best_gap, &route->straight_x,
                             &route->ground_y};
    uint8_t *const bytes[] = {
        &route->status,     &route->phase,      &route->task,          &route->failures,
        &route->deaths,     &route->retries,    &route->link_count,    &route->ban_count,
        &route->step_count, &route->safe_ticks, &route->stalled_ticks, &route->ignore_threat_ticks,
        &route->needs_plan, &route->hit_count,  &route->seeks_change,  &route->search_stage,
        &route->resolution, &route->flies};
    uint32_t *const words[] = {&route->threat_count, &route->waited_ticks, &route->task_ticks,
                               &route->elapsed,      &route->duration,     &route->best_cost,
                               &route->world_hash,   &route->scope};
    int32_t *const places[] = {&route->end, &route->stop, &route->last, &route->aim};
    actli_archive_place(archive, &route->goal);
    actli_archive_actor(archive, &route->leader);
    actli_archive_u64(archive, &route->facts);
    actli_archive_u16(archive, &route->rest_ticks);
    for (size_t i = 0; i < ACTLI_COUNT(points); i++) {
        actli_archive_vec2(archive, points[i]);
        actli_archive_check(archive, actli_point_is_valid(*points[i]));
    }
    for (size_t i = 0; i < ACTLI_COUNT(floats); i++) {
        actli_archive_float(archive, floats[i]);
    }
    for (size_t i = 0; i < ACTLI_COUNT(bytes); i++) {
        actli_archive_u8(archive, bytes[i]);
    }
    for (size_t i = 0; i < ACTLI_COUNT(words); i++) {
        actli_archive_u32(archive, words[i]);
    }
    for (size_t i = 0; i < ACTLI_COUNT(places); i++) {
        actli_archive_i32(archive, places[i]);
    }
    archive_indexes(archive, route->awaited, ACTLI_COUNT(route->awaited));
    archive_indexes(archive, route->bans, NAV_MAX_BANS);
    for (nav_link_id *link = route->links; link < route->links + NAV_PLANNED_LINKS; link++) {
        actli_archive_i32(archive, &link->from);
        actli_archive_i32(archive, &link->to);
        actli_archive_i32(archive, &link->kind);
        actli_archive_check(archive, link->from >= 0 && link->to >= 0 &&
                                         (link->kind >= 0 || (link->kind <= NAV_NEAR_LINKS &&
                                                              link->kind >= NAV_OPENING)));
    }
    for (size_t i = 0; i < NAV_LOCAL_STEPS; i++) {
        actli_archive_u16(archive, &route->steps[i].buttons);
        actli_archive_u16(archive, &route->steps[i].ticks);
    }
}

static bool is_valid_order(nav_order order) {
    return order.status <= ACTL_ROUTE_STUCK && (order.status || !order.leader) &&
           order.distance >= 0 && actli_point_is_valid(order.goal);
}

static bool is_valid_task(const nav_route *route) {
    const nav_task task = route->task;
    const nav_phase phase = task == NAV_TRY_STRAIGHT ? NAV_UNPLANNED : NAV_WALK;
    const bool needs_aim = task == NAV_DETOUR || task == NAV_CROSS;
    const bool needs_path = task == NAV_OFF_GRAPH || task == NAV_PAST_CHANGE;
    return task < NAV_TASK_COUNT &&
           (!task || (route->phase == phase && route->status == ACTL_ROUTE_MOVING)) &&
           (!needs_aim || route->aim >= 0) &&
           (!needs_path || (route->last >= 0 && route->end >= 0)) &&
           route->search_stage <= (task > NAV_PLAN ? NAV_RUNNING : NAV_FIRST_TRY) &&
           route->resolution < NAV_LOCAL_RESOLUTIONS;
}

static bool is_valid(const nav_agent *agent) {
    const nav_route *route = &agent->route;
    return (route->status || agent->postponed.status) && agent->scene <= NAV_SCENE_RENEWED &&
           is_valid_order(agent->postponed) &&
           is_valid_order(
               (nav_order){route->goal, route->leader, route->distance, route->status}) &&
           actli_point_is_valid((actl_vec2){route->straight_x, route->ground_y}) &&
           route->facts >> NAV_MAX_FACTS == 0 && route->phase < NAV_PHASE_COUNT &&
           route->scope <= NAV_WIDE_KNOWN && is_valid_task(route) &&
           route->link_count <= NAV_PLANNED_LINKS && route->ban_count <= NAV_MAX_BANS &&
           route->step_count <= NAV_LOCAL_STEPS &&
           (route->phase != NAV_LINK || route->link_count > 0) && route->duration <= UINT16_MAX &&
           (route->status == ACTL_ROUTE_MOVING || route->phase == NAV_UNPLANNED);
}

static uint64_t hash_params(uint64_t hash, const actl_param *params, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hash = actli_hash_double(actli_hash_text(hash, params[i].name), params[i].value);
    }
    return hash;
}

/// Tells an edited moveset from the one that a route was planned for. An edit that it misses
/// costs the agent one failed move.
static uint64_t hash_moveset(const actl_stage *stage, uint32_t slot) {
    const actl_moveset_desc *moves = actl_moveset_describe(actli_stage_moveset(stage, slot));
    uint64_t hash = hash_params(ACTLI_HASH_SEED, moves->params, moves->param_count);
    for (size_t i = 0; i < moves->action_count; i++) {
        const actl_action_desc *action = &moves->actions[i];
        hash =
            actli_hash_text(actli_hash_text(hash, action->name), action->when ? action->when : "");
        hash = hash_params(hash, action->params, action->param_count);
    }
    for (size_t i = 0; i < moves->fact_count; i++) {
        hash =
            actli_hash_word(actli_hash_text(hash, moves->facts[i].name), moves->facts[i].initial);
    }
    return hash;
}

static void archive_agent(actli_archive *archive, uint64_t *moveset_hash, nav_agent *agent) {
    const actli_archive_block block = actli_open_record(archive);
    actli_archive_u64(archive, moveset_hash);
    nav_order *order = &agent->postponed;
    if (archive->version < 3) {
        read_old_route(archive, &agent->route);
    } else {
        archive_route(archive, &agent->route);
    }
    agent->scene = (uint32_t)actli_archive_uint(archive, agent->scene, 1, UINT8_MAX);
    if (agent->scene) {
        actli_archive_place(archive, &order->goal);
        actli_archive_float(archive, &order->distance);
        actli_archive_actor(archive, &order->leader);
        order->status = (uint32_t)actli_archive_uint(archive, order->status, 1, UINT8_MAX);
    }
    actli_archive_check(archive, is_valid(agent));
    actli_close_record(archive, block);
}

static actl_result read_agent(navigation *system, actl_stage *stage, actli_archive *archive,
                              int32_t slot, actl_error *error) {
    uint64_t hash = 0;
    nav_agent agent = {0};
    nav_route *route = &agent.route;
    archive_agent(archive, &hash, &agent);
    if (!actli_archive_check(archive, slot != ACTLI_SAVED_NONE) || slot == ACTLI_SAVED_GONE) {
        return ACTL_OK;
    }
    if ((route->status == ACTL_ROUTE_MOVING || route->leader) &&
        !actli_nav_planner(stage, actli_stage_actors(stage)[slot].archetype, error)) {
        return ACTL_ERROR_MEMORY;
    }
    if (route->status && (archive->version < 3 || actli_saved_level_changed(archive) ||
                          hash != hash_moveset(stage, (uint32_t)slot))) {
        const uint8_t status = route->status;
        actli_nav_restart(route);
        route->status = status;
    }
    *actli_nav_add_agent(system, (uint32_t)slot) = agent;
    return ACTL_OK;
}

static void archive_part(actli_archive *archive, nav_part *part) {
    actli_archive_u64(archive, &part->traits);
    actli_archive_i32(archive, &part->from);
    actli_archive_i32(archive, &part->kind);
    actli_archive_check(archive,
                        part->from >= 0 && part->kind > NAV_OPENING &&
                            (part->kind != NAV_PLACES || part->from % NAV_CELL_PLACES == 0) &&
                            (part->kind != NAV_ABILITIES || nav_facts_of(*part) != 0));
}

/// Archives how many items of a size a region holds, and returns that.
static size_t archive_count(actli_archive *archive, actli_region *region, size_t size) {
    const size_t count =
        (size_t)actli_archive_uint(archive, region->used / size, 4, region->capacity / size);
    if (archive->reading) {
        region->used = count * size;
    }
    return count;
}

static void archive_schedule(navigation *system, actli_archive *archive) {
    nav_schedule *schedule = system->schedule;
    actli_archive_u32(archive, &schedule->move_slot);
    actli_archive_u32(archive, &schedule->task_slot);
    actli_archive_u32(archive, &schedule->search_slot);
    nav_ledger *ledger = &schedule->ledger;
    actli_archive_u32(archive, &ledger->cost);
    actli_archive_u32(archive, &ledger->bytes);
    for (nav_job *job = ledger->jobs; job < ledger->jobs + NAV_JOB_COUNT; job++) {
        archive_part(archive, &job->part);
        actli_archive_u32(archive, &job->paid);
        actli_archive_u32(archive, &job->active);
        actli_archive_check(archive, job->paid <= MAX_PAID && job->part.kind != NAV_PLACES);
    }
    nav_part *parts = system->budget.known->data;
    const size_t count = archive_count(archive, system->budget.known, sizeof *parts);
    for (size_t i = 0; i < count; i++) {
        archive_part(archive, &parts[i]);
        actli_archive_check(archive, i == 0 || actli_nav_part_precedes(parts[i - 1], parts[i]));
    }
}

static void archive_search(navigation *system, actli_archive *archive) {
    nav_kept_node *nodes = system->nodes->data;
    const size_t count = archive_count(archive, system->nodes, sizeof *nodes);
    for (size_t i = 0; i < count; i++) {
        nav_kept_node *node = &nodes[i];
        actli_archive_u32(archive, &node->key);
        actli_archive_u32(archive, &node->cell);
        actli_archive_u32(archive, &node->cost);
        actli_archive_u16(archive, &node->parent);
        actli_archive_u16(archive, &node->quality);
        actli_archive_u16(archive, &node->step.buttons);
        actli_archive_u16(archive, &node->step.ticks);
        actli_archive_u8(archive, &node->input_changes);
        actli_archive_u8(archive, &node->coyote);
        actli_archive_u8(archive, &node->releases_jump);
        actli_archive_u8(archive, &node->open);
        actli_archive_check(archive, i == 0 || (node->parent < i && node->step.ticks > 0));
    }
}

/// Builds what the save has paid for, so that no later tick has to. It all goes if a patch has
/// made it meaningless.
static actl_result rebuild_parts(navigation *system, actl_stage *stage, bool outdated,
                                 actl_error *error) {
    const nav_part *parts = system->budget.known->data;
    const size_t count = system->budget.known->used / sizeof *parts;
    const nav_job *jobs = system->budget.ledger->jobs;
    for (size_t i = 0; i < count + NAV_JOB_COUNT; i++) {
        const nav_part part = i < count ? parts[i] : jobs[i - count].part;
        outdated = outdated || nav_archetype_of(part) >= actli_stage_archetype_count(stage);
    }
    if (outdated) {
        actli_nav_forget(&system->budget);
    }
    return actli_nav_rebuild(&system->budget) ? ACTL_OK : actli_fail_memory(error);
}

static actl_result read_section(navigation *system, actl_stage *stage, actli_archive *archive,
                                actl_error *error) {
    system->agents->used = system->nodes->used = system->budget.known->used = 0;
    *system->schedule = (nav_schedule){0};
    for (uint32_t slot = 0; actli_archive_index(archive, &slot, actli_saved_slot_count(archive));) {
        const actl_result result =
            read_agent(system, stage, archive, actli_saved_slot(archive, slot), error);
        if (result != ACTL_OK) {
            return result;
        }
    }
    if (archive->version >= 3) {
        archive_schedule(system, archive);
        archive_search(system, archive);
    }
    return archive->failed
               ? ACTL_OK
               : rebuild_parts(system, stage, actli_saved_level_changed(archive), error);
}

actl_result actli_nav_archive(void *self, actl_stage *stage, actli_archive *archive,
                              actl_error *error) {
    navigation *system = self;
    actli_archive_version(archive, SECTION_VERSION);
    if (archive->reading) {
        return read_section(system, stage, archive, error);
    }
    const uint32_t count = actli_saved_slot_count(archive);
    uint32_t slot = 0;
    for (; slot < count; slot++) {
        const nav_agent *stored = nav_find_agent(system, (int32_t)slot);
        if (stored) {
            nav_agent agent = *stored;
            uint64_t hash = hash_moveset(stage, slot);
            actli_archive_index(archive, &slot, count);
            archive_agent(archive, &hash, &agent);
        }
    }
    actli_archive_index(archive, &slot, count); // Being past the last, it ends the list.
    archive_schedule(system, archive);
    archive_search(system, archive);
    return ACTL_OK;
}
