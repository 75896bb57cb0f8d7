suites += {'rooms': {
  'sources': files('border_test.c', 'crossing_test.c', 'loading_test.c', 'saving_test.c'),
  'dependencies': [stage_dep, base_dep, box2d_backend_dep],
  'c_args': ['-D_XOPEN_SOURCE=700'],
}}
