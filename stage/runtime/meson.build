stage_sources += files(
  'access.c', 'actors.c', 'archetypes.c', 'bodies.c', 'command.c', 'events.c', 'files.c', 'jobs.c',
  'level_actors.c', 'objects.c', 'placing.c', 'reload.c', 'report.c', 'safe_ground.c', 'stage.c',
  'state.c', 'tick.c', 'touches.c', 'trial.c')
