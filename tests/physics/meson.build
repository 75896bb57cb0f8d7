physics_test_sources = files(
  'scene.c', 'characters_test.c', 'holes_test.c', 'slope_speed_test.c', 'slots_test.c',
  'body_test.c', 'ground_test.c', 'moving_test.c', 'oneway_test.c', 'properties_test.c', 'seams_test.c', 'sensors_test.c',
  'shortcuts_test.c', 'world_test.c')
if with_box2d
  physics_test_sources += files('box2d_bodies_test.c', 'box2d_owned_test.c', 'box2d_reader_test.c',
    'box2d_shapes_test.c',
    'game.c', 'game_world.c')
else
  physics_test_sources += files('without_box2d_test.c')
endif

suites += {'physics': {
  'sources': physics_test_sources,
  'dependencies': [physics_dep, base_dep, box2d_backend_dep, dependency('threads')],
  'include_directories': physics_private_include,
  'c_args': with_box2d ? box2d_version_args : [],
}}

if with_tool
  suites += {'physics-sim': {
    'sources': files('sim/cases_test.c', 'sim/trace.c'),
    'dependencies': [dependency('jansson')],
    'include_directories': include_directories('../tool'),
    'c_args': ['-D_XOPEN_SOURCE=700', '-DTOOL="@0@"'.format(tool.full_path()), '-DDATA=""',
      '-DWITH_BOX2D=@0@'.format(with_box2d.to_int())],
    'depends': [tool],
  }}
endif
