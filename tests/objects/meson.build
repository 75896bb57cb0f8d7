suites += {'objects': {
  'sources': files('changes_test.c', 'drawing_test.c', 'hits_test.c', 'marks_test.c',
    'restore_test.c', 'tiles_test.c'),
  'dependencies': [stage_dep, box2d_backend_dep],
}}
