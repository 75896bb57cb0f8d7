suites += {'scenario': {
  'sources': files('control_test.c', 'dialogue_test.c', 'property_test.c', 'queue_test.c',
    'random_tree.c', 'runner_test.c', 'save_test.c', 'script_test.c', 'skip_test.c',
    'steps_test.c', 'mock_game.c'),
  'dependencies': [core_dep],
}}

if with_stage
  suites += {'scenario-stage': {
    'sources': files('stage/actors_test.c', 'stage/callers_test.c', 'stage/changes_test.c',
      'stage/demo_test.c', 'stage/input_test.c',
      'stage/mistakes_test.c', 'stage/saves_test.c'),
    'dependencies': [stage_dep, box2d_backend_dep],
    'c_args': ['-D_XOPEN_SOURCE=700'],
  }}
endif
if with_tool
  suites += {'scenario-sim': {
    'sources': files('stage/check_test.c', 'stage/sim_test.c'),
    'dependencies': [stage_dep.partial_dependency(includes: true)],
    'c_args': ['-D_XOPEN_SOURCE=700', '-DTOOL="@0@"'.format(tool.full_path()), '-DDATA=""',
      '-DDEMO="@0@/"'.format(meson.project_source_root() / 'demo/data')],
    'depends': [tool],
  }}
endif
