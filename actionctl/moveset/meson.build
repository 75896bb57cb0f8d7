core_sources += files('actions.c', 'conditions.c', 'declare.c', 'fault.c', 'ladder.c', 'layout.c',
  'merge_actions.c', 'merge_lists.c', 'merge_rate.c', 'modifiers.c', 'moveset.c', 'terms.c')
