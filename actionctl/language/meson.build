core_sources += files('action_warnings.c', 'allow.c', 'bind.c', 'condition.c', 'fields.c', 'load.c',
  'param_warnings.c', 'print.c', 'read_action.c', 'read_moveset.c', 'read_phase.c',
  'values.c')
