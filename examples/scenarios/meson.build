village = static_library('village', 'village.c', dependencies: core_dep)

# Each exits with 0 only if its scenes did what its comments say.
foreach name : ['first_scene', 'cutscene', 'tween', 'guard', 'give_to', 'tutorial', 'hint',
    'grammar', 'own_step', 'boss_queue']
  test('example-' + name,
    executable(name, name + '.c', link_with: village, dependencies: [core_dep, m_dep]),
    env: test_env, suite: 'examples')
endforeach
