suites += {'controller': {
  'sources': files('rig.c', 'base_test.c', 'basic_test.c', 'fast_path_test.c',
    'input_test.c', 'layers_test.c', 'lifecycle_test.c', 'many_test.c',
    'moveset_test.c', 'saving_test.c', 'property/describe.c', 'property/generate.c',
    'property/reference.c', 'property/subject.c', 'property/transitions_test.c'),
  'dependencies': [core_dep]}}
