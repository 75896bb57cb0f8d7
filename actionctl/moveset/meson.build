core_sources += files('actions.c', 'conditions.c', 'declare.c', 'derive.c', 'ineffective.c',
  'latches.c', 'layers.c', 'layout.c', 'lookup.c', 'merge_actions.c', 'merge_lists.c',
  'modifiers.c', 'moveset.c', 'report.c', 'retime.c', 'terms.c')
