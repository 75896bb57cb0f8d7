foreach name : ['first', 'knight', 'charge']
  test(name, executable(name, name + '.c', dependencies: [core_dep, m_dep]), suite: 'examples')
endforeach

if with_box2d and with_demo
  game = executable('game', 'game.c', dependencies: [box2d_backend_dep, sdl_libraries[0]])
  test('game', find_program('../../tests/package/play-example'), args: game, suite: 'examples',
    timeout: 120)
endif
