test('glide', executable('glide', 'glide.c', dependencies: core_dep), suite: 'examples')
test('duel', executable('duel', 'duel.c', dependencies: physics_dep), suite: 'examples')
test('leap', executable('leap', 'leap.c', dependencies: core_dep), suite: 'examples')
