// Keeps the parts of the graph that have been built, in memory that is allocated once.
#include "graph.h"

#include <actionctl/rooms.h>

enum {
    TABLE_SIZE = 32768,
    MAX_ENTRIES = TABLE_SIZE / 4 * 3,
    MAX_PLACES = 98304,
    MAX_SURFACES = 16384,
    MAX_LINKS = 24576,
    MAX_STEPS = 65536,
    PLATFORM_MARGIN_COLUMNS = 10, ///< For a body that stands past the ends of a platform.
};

static void free_room(nav_room *room) {
    actl_world_destroy(room->world);
    actli_arena_release(&room->arena);
    *room = (nav_room){0};
}

/// Gives each platform its cells. Those for which the row has no room get none.
static void number_platforms(nav_platforms platforms) {
    uint32_t used = 0;
    for (size_t i = 0; i < platforms.count; i++) {
        nav_platform *platform = &platforms.items[i];
        const float columns = (platform->shape->max.x - platform->shape->min.x) / NAV_COLUMN_METRES;
        const uint32_t cells = ((uint32_t)columns + PLATFORM_MARGIN_COLUMNS) / NAV_CELL_COLUMNS + 1;
        platform->first_cell = used;
        platform->cell_count = used + cells <= NAV_GRID_WIDTH ? cells : 0;
        used += platform->cell_count;
    }
}

bool actli_nav_open_room(nav_cache *cache, actl_stage *stage) {
    const actl_level *level = actl_stage_level(stage);
    for (size_t i = 0; i < NAV_KEPT_ROOMS; i++) {
        if (cache->rooms[i].level == level) {
            cache->room = &cache->rooms[i];
            return true;
        }
    }
    nav_room *room = &cache->rooms[cache->rooms_built % NAV_KEPT_ROOMS];
    const actl_vec2 spawn = actl_level_get_info(level)->spawn;
    cache->room = NULL;
    free_room(room);
    *room = (nav_room){.level = level,
                       .index = (uint32_t)actl_level_room_index(level),
                       .world = actli_trial_world(stage, NULL),
                       .arena = {.allocator = actli_stage_arena(stage)->allocator},
                       .first_column = nav_cell_column(spawn.x) - NAV_GRID_WIDTH / 2,
                       .first_row = nav_cell_row(spawn.y) - NAV_GRID_HEIGHT / 2};
    room->platforms = actli_nav_platforms(level, &room->arena);
    if (!room->world || room->arena.failed) {
        free_room(room);
        return false;
    }
    number_platforms(room->platforms);
    cache->rooms_built++;
    cache->room = room;
    return true;
}

bool actli_nav_allocate_cache(nav_cache *cache, actli_arena *arena, const actl_stage *stage) {
    cache->entries = actli_arena_allocate(arena, TABLE_SIZE, sizeof *cache->entries);
    cache->places = actli_arena_allocate(arena, MAX_PLACES, sizeof *cache->places);
    cache->surfaces = actli_arena_allocate(arena, MAX_SURFACES, sizeof *cache->surfaces);
    cache->links = actli_arena_allocate(arena, MAX_LINKS, sizeof *cache->links);
    cache->steps = actli_arena_allocate(arena, MAX_STEPS, sizeof *cache->steps);
    cache->air_marks = actli_arena_allocate(arena, NAV_AIR_CELLS, sizeof *cache->air_marks);
    cache->air_queue = actli_arena_allocate(arena, NAV_AIR_CELLS, sizeof *cache->air_queue);
    cache->air_shapes = actli_arena_allocate(arena, NAV_AIR_SHAPES, sizeof *cache->air_shapes);
    cache->test_world = arena->failed ? NULL : actli_nav_test_world(stage, arena->allocator);
    return cache->test_world != NULL;
}

void actli_nav_free_cache(nav_cache *cache) {
    for (size_t i = 0; i < NAV_KEPT_ROOMS; i++) {
        free_room(&cache->rooms[i]);
    }
    actl_world_destroy(cache->test_world);
}

void actli_nav_empty_cache(nav_cache *cache) {
    if (cache->entry_count) {
        memset(cache->entries, 0, TABLE_SIZE * sizeof *cache->entries);
    }
    cache->entry_count = cache->place_count = cache->surface_count = 0;
    cache->link_count = cache->step_count = 0;
}

/// Whether one more part of any size would fit, if the cache held `times` as much as it does.
static bool has_room(const nav_cache *cache, uint32_t times) {
    return times * cache->entry_count < MAX_ENTRIES &&
           times * cache->place_count + NAV_CELL_PLACES <= MAX_PLACES &&
           times * cache->surface_count + NAV_CELL_PLACES <= MAX_SURFACES &&
           times * cache->link_count + NAV_PART_LINKS <= MAX_LINKS &&
           times * cache->step_count + NAV_PART_STEPS <= MAX_STEPS;
}

void actli_nav_trim_cache(nav_cache *cache) {
    if (!has_room(cache, 2)) {
        actli_nav_empty_cache(cache);
    }
}

/// A part's entry, or the empty one where it belongs.
static nav_entry *find_entry(const nav_cache *cache, nav_part part) {
    const uint32_t room = cache->room->index + 1;
    const uint64_t hash = actli_hash_word(actli_hash_word(part.traits, (uint64_t)room << 32U),
                                          (uint64_t)part.from << 32U | (uint32_t)part.kind);
    for (uint32_t at = (uint32_t)(hash >> 40U);; at++) {
        nav_entry *entry = &cache->entries[at % TABLE_SIZE];
        if (!entry->room || (entry->room == room && nav_same_part(entry->part, part))) {
            return entry;
        }
    }
}

static nav_entry *add_entry(nav_cache *cache, nav_part part) {
    if (!has_room(cache, 1)) {
        actli_nav_empty_cache(cache);
    }
    nav_entry *entry = find_entry(cache, part);
    ACTLI_ASSERT(!entry->room);
    *entry = (nav_entry){.part = part, .room = cache->room->index + 1};
    cache->entry_count++;
    return entry;
}

static const nav_entry *build_cell(nav_planner *planner, nav_part part) {
    nav_cache *cache = planner->cache;
    nav_entry *entry = add_entry(cache, part);
    entry->first = cache->place_count;
    entry->first_surface = cache->surface_count;
    actli_nav_find_places(planner, entry, cache->places + entry->first,
                          cache->surfaces + entry->first_surface);
    cache->place_count += entry->count;
    cache->surface_count += entry->surface_count;
    return entry;
}

static const nav_entry *store_links(nav_cache *cache, const nav_draft *draft) {
    nav_entry *entry = add_entry(cache, draft->part);
    nav_step *steps = cache->steps + cache->step_count;
    entry->cost = draft->cost;
    entry->first = cache->link_count;
    entry->count = (uint16_t)draft->link_count;
    memcpy(steps, draft->steps, draft->step_count * sizeof *steps);
    cache->step_count += draft->step_count;
    for (uint32_t i = 0; i < draft->link_count; i++) {
        nav_link *link = &cache->links[cache->link_count++];
        *link = draft->links[i];
        link->move.steps = steps + (link->move.steps - draft->steps);
    }
    return entry;
}

/// NULL if they are not finished.
static const nav_entry *build_links(nav_planner *planner, nav_part part, uint32_t limit) {
    const bool searched = part.kind >= 0;
    const uint32_t room = planner->cache->room->index + 1;
    nav_draft *draft = searched ? &planner->searched_draft : &planner->plain_draft;
    if (draft->room != room || !nav_same_part(draft->part, part)) {
        *draft = (nav_draft){.part = part, .room = room};
    }
    planner->link_finder.simulator.flipped_facts = nav_facts_of(part);
    if (!(searched ? actli_nav_add_searched_links(planner, draft, limit)
                   : actli_nav_add_plain_links(planner, draft, limit))) {
        return NULL;
    }
    draft->room = 0;
    return store_links(planner->cache, draft);
}

const nav_entry *actli_nav_part(nav_planner *planner, nav_part part) {
    const nav_entry *entry = find_entry(planner->cache, part);
    if (entry->room) {
        return entry;
    }
    return part.kind == NAV_PLACES ? build_cell(planner, part)
                                   : build_links(planner, part, UINT32_MAX);
}

static const nav_variant *measure_variant(nav_planner *planner, uint64_t facts, uint32_t limit) {
    ACTLI_ASSERT(facts != 0);
    nav_variant *variant = NULL;
    for (size_t i = 0; i < NAV_VARIANTS && !variant; i++) {
        variant = planner->variants[i].facts == facts ? &planner->variants[i] : NULL;
    }
    if (!variant) {
        variant = &planner->variants[planner->variants_begun++ % NAV_VARIANTS];
        *variant = (nav_variant){.facts = facts};
    }
    nav_simulator simulator = planner->place_finder.simulator;
    simulator.world = planner->cache->test_world;
    simulator.flipped_facts = facts;
    simulator.ticks = variant->cost;
    while (!variant->abilities.complete && simulator.ticks <= limit) {
        actli_nav_measure_more(&simulator, planner->place_finder.trial, &variant->abilities);
    }
    variant->cost = (uint32_t)simulator.ticks;
    return variant;
}

const nav_abilities *actli_nav_abilities(nav_planner *planner, uint64_t facts) {
    return facts ? &measure_variant(planner, facts, UINT32_MAX)->abilities : &planner->abilities;
}

uint32_t actli_nav_build(nav_planner *planner, nav_part part, uint32_t limit) {
    if (part.kind == NAV_ABILITIES) {
        const nav_variant *variant = measure_variant(planner, nav_facts_of(part), limit);
        return variant->abilities.complete ? variant->cost : UINT32_MAX;
    }
    const nav_entry *entry = find_entry(planner->cache, part);
    entry = entry->room ? entry : build_links(planner, part, limit);
    return entry ? entry->cost : UINT32_MAX;
}
