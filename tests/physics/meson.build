physics_test_sources = files(
  'scene.c', 'body.c', 'ground.c', 'moving.c', 'oneway.c', 'properties.c', 'seams.c', 'sensors.c')
if with_box2d
  physics_test_sources += files('game_world.c')
else
  physics_test_sources += files('without_box2d.c')
endif

suites += {'physics': {
  'sources': physics_test_sources,
  'dependencies': [physics_dep, box2d_backend_dep],
}}
