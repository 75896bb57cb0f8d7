support_include = include_directories('support')

# Criterion exits 0 after a leak or undefined behaviour unless the sanitizers are told to stop it.
test_env = environment({
  'ASAN_OPTIONS': 'abort_on_error=1',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'CRITERION_VERBOSITY_LEVEL': '1', # Otherwise it does not say which tests it skipped.
})

# Each folder adds {'name': {'sources': files(...), 'dependencies': [...]}} for a Criterion program.
# A suite may also give 'c_args', 'include_directories' and 'depends'.
suites = {}
foreach folder : ['controller', 'text', 'physics', 'scenario', 'brain', 'web']
  subdir(folder)
endforeach
if with_stage
  foreach folder : ['level', 'objects',
                    'rooms', 'stage', 'saves', 'replay', 'rollback', 'moves', 'navigation', 'fuzz',
                    'bench', 'potter']
    subdir(folder)
  endforeach
endif
if with_tool
  subdir('tool')
  subdir('game')
  subdir('hero')
endif
if with_demo
  subdir('demo')
endif

foreach name, suite : suites
  program = executable('test-' + name, suite['sources'],
    dependencies: [criterion_dep, m_dep, suite['dependencies']],
    include_directories: [support_include, suite.get('include_directories', [])],
    c_args: suite.get('c_args', []),
    # Optimising Criterion's macros takes longer than running them.
    override_options: ['warning_level=2', 'optimization=0'])
  test(name, program, env: test_env, depends: suite.get('depends', []), timeout: 600,
    workdir: meson.project_source_root())
endforeach
