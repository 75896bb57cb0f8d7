suites += {'stage': {
  'sources': files('actors_test.c', 'callbacks_test.c', 'meeting_test.c', 'mistakes_test.c',
    'one_moveset_test.c', 'placing_test.c',
    'reload_test.c', 'sensors_test.c', 'settings_test.c', 'systems_test.c'),
  'dependencies': [stage_dep, base_dep, box2d_backend_dep],
  'c_args': ['-D_XOPEN_SOURCE=700'],
}}

test('stage-threads',
  executable('test-stage-threads', 'threads.c',
    dependencies: [stage_dep, box2d_backend_dep, dependency('threads')],
    include_directories: support_include),
  env: test_env, suite: 'threads', timeout: 300, workdir: meson.project_source_root())
