suites += {'navigation': {
  'sources': files('brains_test.c', 'budget_test.c', 'cache_test.c', 'changes_test.c',
    'goto_test.c', 'lifts_test.c', 'pairs.c', 'state_test.c'),
  'dependencies': [stage_dep],
}}

suites += {'explorer': {
  'sources': files('audit_test.c', 'doors_test.c', 'planted_test.c', 'reach_test.c'),
  'dependencies': [stage_dep],
}}

if with_tool
  suites += {'ai-tool': {
    'sources': files('tool_test.c'),
    'dependencies': [stage_dep],
    'c_args': ['-D_XOPEN_SOURCE=700', '-DTOOL="@0@"'.format(tool.full_path()), '-DDATA=""'],
    'depends': [tool],
  }}
endif

survey = executable('navigation-survey', 'survey.c', 'pairs.c',
  dependencies: [stage_dep, box2d_backend_dep, m_dep], include_directories: support_include)

# The whole of the demo's level takes minutes without optimisation.
if get_option('optimization') not in ['0', 'g']
  demo_level = meson.project_source_root() / 'demo/data/levels/demo.tmx'
  test('goto-in-demo', survey, args: [demo_level, '--physics', 'builtin', '--alone'], timeout: 600)
  if with_tool
    test('reach-in-demo', tool, args: ['reach', demo_level], timeout: 600)
    test('audit-of-demo', tool, args: ['audit', demo_level], timeout: 600)
  endif
endif
