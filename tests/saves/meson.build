suites += {'saves': {
  'sources': files('fixture_test.c', 'identity_test.c', 'level_edit_test.c', 'patch_test.c',
    'random_edit_test.c', 'save_test.c'),
  'dependencies': [stage_dep, base_dep, box2d_backend_dep],
  'c_args': ['-D_XOPEN_SOURCE=700'],
}}
