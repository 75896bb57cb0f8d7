stage_sources += files(
  'access.c', 'actors.c', 'command.c', 'crowd.c', 'events.c', 'files.c', 'archetypes.c',
  'placing.c', 'jobs.c',
  'reload.c', 'report.c', 'objects.c', 'senses.c', 'stage.c', 'state.c', 'tick.c')
