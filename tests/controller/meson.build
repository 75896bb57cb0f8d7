suites += {'controller': {
  'sources': files('rig.c', 'test_basic.c', 'test_fast_path.c',
    'test_input.c', 'test_layers.c', 'test_lifecycle.c', 'test_many.c',
    'test_moveset.c', 'test_saving.c', 'property/describe.c', 'property/generate.c',
    'property/reference.c', 'property/subject.c', 'property/test_transitions.c'),
  'dependencies': [core_dep]}}
