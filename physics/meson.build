physics_include = include_directories('include')
physics_private_include = include_directories('.')

physics_sources = files(
  'collision/characters.c', 'collision/depenetrate.c', 'collision/nearby.c', 'collision/query.c',
  'collision/sweep.c',
  'mover/carry.c', 'mover/desc.c', 'mover/air.c', 'mover/ground.c', 'mover/ladder.c',
  'mover/move.c', 'mover/openings.c', 'mover/overlap.c', 'mover/probes.c',
  'mover/rigid.c', 'mover/save.c', 'mover/sensor_set.c', 'mover/sensors.c',
  'mover/fast_path.c', 'mover/survey.c', 'mover/walk.c',
  'mover/wall.c',
  'world/gather.c', 'world/index.c', 'world/outline.c', 'world/step.c', 'world/world.c')
subdir('combat')

# Back ends need these too, so each library links its own hidden copy.
physics_common_sources = files('collision/slope.c', 'world/grid.c', 'world/occupancy.c',
  'world/pose.c')

physics_static = static_library('actionctl-physics', physics_sources, physics_common_sources,
  dependencies: [base_dep, core_dep],
  include_directories: [physics_include, physics_private_include],
  gnu_symbol_visibility: 'hidden',
  pic: true,
  install: standalone)

physics_dep = declare_dependency(
  include_directories: physics_include, link_with: physics_static, dependencies: core_dep)
meson.override_dependency('actionctl-physics', physics_dep)

subdir('box2d')
