suites += {'replay': {
  'sources': files('playtest_test.c', 'replay_test.c', 'round_trip_test.c'),
  'dependencies': [stage_dep, base_dep, box2d_backend_dep],
  'c_args': ['-D_XOPEN_SOURCE=700'],
}}
