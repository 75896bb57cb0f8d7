# The stock moves, as files for `actionctl test`.
foreach physics : with_box2d ? ['builtin', 'box2d'] : ['builtin']
  test('hero-' + physics, tool, args: ['test', meson.current_source_dir(), '--physics', physics],
    env: test_env)
endforeach
