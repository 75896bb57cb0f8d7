if with_demo
  coins = executable('coins', 'main.c', 'rules.c', dependencies: [stage_dep, sdl_libraries[0]])
  test('coins-window', find_program('../../tests/package/play-example'), suite: 'examples',
    args: [coins.full_path(), files('yard.tmx')], depends: coins,
    workdir: meson.current_build_dir(), timeout: 120)
endif

if with_tool
  coins_rules = shared_module('coins-rules', 'rules.c', link_with: game_host,
    dependencies: stage_dep.partial_dependency(includes: true))
  test('coins', tool, suite: 'examples', env: test_env,
    args: ['test', files('yard.test'), '--game', coins_rules])
endif
