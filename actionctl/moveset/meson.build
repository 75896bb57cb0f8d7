core_sources += files('actions.c', 'behaviours.c', 'blocks.c', 'conditions.c', 'declare.c',
  'derive.c', 'expressions.c', 'ineffective.c', 'latches.c', 'layers.c', 'layout.c', 'lookup.c',
  'lower_atoms.c', 'merge_actions.c', 'merge_behaviours.c', 'merge_lists.c', 'modifiers.c', 'moveset.c',
  'phases.c', 'report.c', 'retime.c', 'terms.c')
