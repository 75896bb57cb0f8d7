suites += {'rooms': {
  'sources': files('loading_test.c'),
  'dependencies': [stage_dep, box2d_backend_dep],
  'c_args': ['-D_XOPEN_SOURCE=700'],
}}
