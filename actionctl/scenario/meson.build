core_sources += files(
  'compile.c', 'engine.c', 'names.c', 'parse.c', 'pool.c', 'runner.c', 'save.c', 'scenes.c',
  'script.c', 'signature.c', 'skip.c', 'view.c', 'warnings.c',
  'steps/actors.c', 'steps/control.c', 'steps/dialogue.c', 'steps/direction.c', 'steps/show.c',
  'steps/values.c')
