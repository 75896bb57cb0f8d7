core_sources += files('actions.c', 'conditions.c', 'declare.c', 'derive.c', 'fault.c',
  'ineffective.c', 'ladder.c', 'latches.c', 'layout.c',
  'merge_actions.c', 'merge_lists.c', 'merge_rate.c', 'modifiers.c', 'moveset.c', 'terms.c')
