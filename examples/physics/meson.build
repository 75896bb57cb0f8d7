test('own_physics', executable('own_physics', 'own_physics.c', dependencies: core_dep),
  suite: 'examples')

foreach name : ['crates', 'dynamic_body']
  if with_box2d
    program = executable(name, name + '.c', dependencies: box2d_backend_dep,
      c_args: box2d_version_args)
    test(name, program, suite: 'examples')
  else
    test(name, find_program('sh'), args: ['-c', 'echo needs Box2D; exit 77'], suite: 'examples')
  endif
endforeach
