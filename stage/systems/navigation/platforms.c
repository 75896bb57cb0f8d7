// Where the graph's platforms are. While a part is built, they keep the timetable of the room's
// own world. At any other time they are as play has started and stopped them.
#include "graph.h"

static const float timing_slack = 2.5F; ///< Metres, from where a link was seen to work.

/// How it travels in the room's own world, where one that waits sets out late.
static actli_travel travel_in_graph(const nav_platform *platform) {
    return (actli_travel){ACTLI_UNDER_WAY, platform->shape->waits ? NAV_LATE_TICK : 0U};
}

static actli_travel travel_of(const nav_planner *planner, int32_t index) {
    const nav_platform *platform = &nav_platforms_of(planner).items[index];
    return planner->building ? travel_in_graph(platform)
                             : actli_travel_of(planner->live.simulator.stage, platform->shape);
}

static uint32_t ticks_travelled(actli_travel travel, uint32_t tick) {
    return travel.state == ACTLI_UNDER_WAY && tick > travel.start ? tick - travel.start : 0;
}

/// It goes there, pauses, comes back and pauses.
static actl_vec2 carry(const nav_platform *platform, actl_vec2 point, uint32_t travelled) {
    const actl_level_shape *shape = platform->shape;
    const uint32_t phase = travelled % platform->period;
    const float leg = (float)shape->travel_ticks;
    const float returned = (float)phase - (float)platform->period / 2;
    const float share = nav_clamp(returned > 0 ? leg - returned : (float)phase, 0, leg) / leg;
    return (actl_vec2){point.x + shape->travel.x * share, point.y + shape->travel.y * share};
}

actl_vec2 actli_nav_carried(const nav_planner *planner, int32_t platform, actl_vec2 point,
                            uint32_t tick) {
    return platform < 0 ? point
                        : carry(&nav_platforms_of(planner).items[platform], point,
                                ticks_travelled(travel_of(planner, platform), tick));
}

bool actli_nav_is_astray(const nav_planner *planner, int32_t platform) {
    return travel_of(planner, platform).state == ACTLI_ASTRAY;
}

/// The platform that a place is on, or NAV_NONE. It builds no cell.
static int32_t platform_under(const nav_planner *planner, int32_t place) {
    const uint32_t cell = (uint32_t)place / NAV_CELL_PLACES;
    if (cell / NAV_GRID_WIDTH != NAV_GRID_HEIGHT) {
        return NAV_NONE;
    }
    const nav_platforms platforms = nav_platforms_of(planner);
    for (size_t i = 0; i < platforms.count; i++) {
        if (cell % NAV_GRID_WIDTH - platforms.items[i].first_cell < platforms.items[i].cell_count) {
            return (int32_t)i;
        }
    }
    return NAV_NONE;
}

bool actli_nav_link_is_served(const nav_planner *planner, const nav_link *link) {
    for (int end = 0; end < 2; end++) {
        const int32_t index = platform_under(planner, end ? link->to : link->from);
        if (index < 0) {
            continue;
        }
        const actli_travel_state state = travel_of(planner, index).state;
        if (state == ACTLI_ASTRAY || (state == ACTLI_WAITING && link->tick >= NAV_LATE_TICK)) {
            return false;
        }
    }
    return true;
}

uint32_t actli_nav_ticks_until(const nav_planner *planner, const nav_link *link, uint32_t tick) {
    uint32_t wanted = link->tick;
    for (int end = 0; end < 2; end++) {
        const int32_t index = platform_under(planner, end ? link->to : link->from);
        if (index >= 0 && travel_of(planner, index).state == ACTLI_UNDER_WAY) {
            const nav_platform *platform = &nav_platforms_of(planner).items[index];
            wanted = ticks_travelled(travel_in_graph(platform), link->tick);
            tick = ticks_travelled(travel_of(planner, index), tick);
            break;
        }
    }
    return link->period
               ? (wanted % link->period + link->period - tick % link->period) % link->period
               : 0;
}

/// How far a place is on a tick from where it was when a link was seen to work.
static actl_vec2 displacement(const nav_planner *planner, int32_t place, const nav_link *link,
                              uint32_t tick) {
    const actl_vec2 origin = {0, 0};
    const int32_t index = platform_under(planner, place);
    if (index < 0) {
        return origin;
    }
    const nav_platform *platform = &nav_platforms_of(planner).items[index];
    const actl_vec2 then =
        carry(platform, origin, ticks_travelled(travel_in_graph(platform), link->tick));
    const actl_vec2 now = actli_nav_carried(planner, index, origin, tick);
    return (actl_vec2){now.x - then.x, now.y - then.y};
}

bool actli_nav_link_is_near(const nav_planner *planner, const nav_link *link, uint32_t tick) {
    return nav_distance(displacement(planner, link->from, link, tick),
                        displacement(planner, link->to, link, tick)) < timing_slack;
}

uint64_t actli_nav_hash_platforms(const nav_planner *planner, uint64_t hash) {
    for (size_t i = 0; i < nav_platforms_of(planner).count; i++) {
        hash = actli_hash_word(hash, (uint64_t)travel_of(planner, (int32_t)i).state);
    }
    return hash;
}
