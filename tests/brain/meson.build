suites += {'brain': {
  'sources': files('agent.c', 'diagnostics.c', 'reference.c'),
  'dependencies': [core_dep],
}}
