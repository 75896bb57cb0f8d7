core_sources += files('act.c', 'amounts.c', 'arbitrate.c', 'commands.c', 'context.c',
  'eligibility.c', 'facts.c', 'fast_path.c', 'frame_data.c', 'lifetime.c', 'machine.c', 'mirror.c',
  'params.c', 'rejections.c', 'reload.c', 'requests.c', 'save.c', 'sense.c', 'step.c',
  'transitions.c')
