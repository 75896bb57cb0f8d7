project('wrapped', 'c')
executable('first', 'first.c', dependencies: dependency('actionctl'))
