suites += {'brain': {
  'sources': files('agent_test.c', 'diagnostics_test.c', 'reference_test.c'),
  'dependencies': [core_dep],
}}
