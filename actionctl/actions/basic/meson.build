action_sources += files('attack.c', 'basic.c', 'drop.c', 'fall.c', 'hurt.c', 'idle.c', 'jump.c',
  'rise.c', 'run.c')
