stage_sources += files(
  'access.c', 'actors.c', 'command.c', 'crowd.c', 'events.c', 'files.c', 'kinds.c', 'systems.c',
  'placing.c', 'ranges.c',
  'reload.c', 'report.c', 'scenery.c', 'senses.c', 'stage.c', 'state.c', 'tick.c')
