suites += {'scenario': {
  'sources': files('control_test.c', 'dialogue_test.c', 'property_test.c', 'queue_test.c',
    'random_tree.c', 'runner_test.c', 'save_test.c', 'script_test.c', 'skip_test.c',
    'steps_test.c', 'theatre.c'),
  'dependencies': [core_dep],
}}
