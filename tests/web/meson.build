suites += {'web': {
  'sources': files('playground_test.c'),
  'dependencies': [playground_dep, dependency('jansson')],
  'c_args': ['-D_XOPEN_SOURCE=700'],
}}
