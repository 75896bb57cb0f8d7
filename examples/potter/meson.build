potter_data = '-DPOTTER_DATA="@0@/"'.format(meson.current_source_dir() / 'data')

if with_demo
  executable('potter', 'main.c', 'draw.c', 'rules.c', c_args: potter_data,
    dependencies: [stage_dep, m_dep, sdl_libraries])
endif

# The same rules for `actionctl --game`. They need only the headers: the tool has the functions.
if with_tool
  potter_rules = shared_module('potter-rules', 'rules.c', link_with: game_host,
    dependencies: [stage_dep.partial_dependency(includes: true), m_dep])
  test('potter-check', tool, suite: 'examples', env: test_env,
    args: ['check', files('data/potter.world'), '--game', potter_rules])
  foreach physics : with_box2d ? ['builtin', 'box2d'] : ['builtin']
    test('potter-' + physics, tool, suite: 'examples', env: test_env,
      args: ['test', meson.current_source_dir(), '--game', potter_rules, '--physics', physics])
  endforeach
endif
