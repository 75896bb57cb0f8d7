suites += {'level': {
  'sources': files('drawing.c', 'faults.c', 'formats.c', 'geometry.c', 'ordinary.c', 'roles.c'),
  'dependencies': [stage_dep, base_dep],
}}
