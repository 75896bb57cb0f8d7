physics_test_sources = files(
  'scene.c', 'body.c', 'ground.c', 'moving.c', 'oneway.c', 'properties.c', 'seams.c', 'sensors.c',
  'world.c')
if with_box2d
  physics_test_sources += files('box2d_bodies.c', 'box2d_reader.c', 'box2d_shapes.c',
    'game.c', 'game_world.c')
else
  physics_test_sources += files('without_box2d.c')
endif

suites += {'physics': {
  'sources': physics_test_sources,
  'dependencies': [physics_dep, box2d_backend_dep],
  'c_args': with_box2d ? box2d_version_args : [],
}}
