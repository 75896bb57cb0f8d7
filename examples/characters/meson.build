# The example characters, as files for `actionctl test`.
foreach physics : with_box2d ? ['builtin', 'box2d'] : ['builtin']
  test('characters-' + physics, tool,
    args: ['test', meson.current_source_dir(), '--physics', physics],
    env: test_env, suite: 'examples')
endforeach
