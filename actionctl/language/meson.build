core_sources += files('allow.c', 'bind.c', 'block.c', 'condition.c', 'doubt_actions.c', 'doubts.c',
  'load.c', 'print.c', 'read_action.c', 'read_moveset.c', 'values.c')
