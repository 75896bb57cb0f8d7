core_sources += files(
  'compile.c', 'easing.c', 'engine.c', 'names.c', 'parse.c', 'pool.c', 'runner.c', 'save.c',
  'scenes.c', 'script.c', 'signature.c', 'skip.c', 'view.c', 'warnings.c',
  'steps/actors.c', 'steps/control.c', 'steps/dialogue.c', 'steps/events.c',
  'steps/presentation.c', 'steps/scenes.c', 'steps/values.c')
