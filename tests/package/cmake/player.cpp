// Loads a level from C++, and succeeds if its player comes to stand on the ground.
#include <actionctl/stage.h>
#ifdef ACTL_WITH_BOX2D
#include <actionctl/box2d.h>
#endif
#include <memory>

int main(int argc, char **argv) {
    actl_level_desc file{};
    file.path = argv[argc - 1];
    const std::unique_ptr<actl_level, decltype(&actl_level_destroy)> level(
        actl_level_load(&file, nullptr), actl_level_destroy);
    actl_stage_desc desc{};
    desc.size = sizeof desc;
    desc.level = level.get();
#ifdef ACTL_WITH_BOX2D
    desc.physics = actl_box2d_backend();
#endif
    const std::unique_ptr<actl_stage, decltype(&actl_stage_destroy)> stage(
        actl_stage_create(&desc, nullptr), actl_stage_destroy);
    actl_actor_info player{};
    for (int tick = 0; tick < 120 && !player.body.on_ground; tick++) {
        actl_stage_step(stage.get());
        actl_stage_actor(stage.get(), actl_stage_find(stage.get(), "player"), &player);
    }
    return player.body.on_ground ? 0 : 1;
}
