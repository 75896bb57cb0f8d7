stage_sources += files(
  'access.c', 'actors.c', 'archetypes.c', 'bodies.c', 'border.c', 'carrying.c', 'changes.c',
  'command.c', 'crossing.c', 'differences.c', 'drawing.c', 'events.c', 'fields.c', 'files.c',
  'jobs.c', 'level_actors.c',
  'objects.c', 'placing.c', 'reload.c', 'report.c', 'respawn.c', 'rooms.c', 'safe_ground.c', 'solids.c',
  'stage.c', 'state.c', 'systems.c', 'tick.c', 'tiles.c', 'touches.c', 'trial.c', 'world_sync.c')
