test('reload', executable('reload', 'reload.c', dependencies: core_dep), suite: 'examples')
