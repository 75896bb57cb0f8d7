# The files that docs/first-moves.md ends with.
test('first-moves', tool, args: ['test', meson.current_source_dir()], env: test_env,
  suite: 'examples')
