suites += {'stage': {
  'sources': files('actors_test.c', 'reload_test.c', 'replay_test.c', 'rigid_test.c',
    'save_test.c',
    'sensors_test.c', 'snapshot_test.c'),
  'dependencies': [stage_dep, base_dep, box2d_backend_dep],
  'c_args': ['-D_XOPEN_SOURCE=700'],
}}
