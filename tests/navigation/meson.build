suites += {'navigation': {
  'sources': files('brains.c', 'goto.c', 'pairs.c', 'reach.c', 'state.c'),
  'dependencies': [stage_dep],
}}

executable('navigation-survey', 'survey.c', 'pairs.c',
  dependencies: [stage_dep, m_dep], include_directories: support_include)
