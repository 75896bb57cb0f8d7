#include <actionctl/navigation.h>
#define actli_scene_goto(stage, slot, place)                                                       \
    actl_stage_scene_goto(stage, actli_stage_actors(stage)[slot].id, place)
#define actli_scene_halt(stage, slot)                                                              \
    actl_stage_scene_halt(stage, actli_stage_actors(stage)[slot].id)
#define actli_scene_route_status(stage, slot)                                                      \
    actl_stage_scene_route_status(stage, actli_stage_actors(stage)[slot].id)
