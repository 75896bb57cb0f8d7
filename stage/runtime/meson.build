stage_sources += files(
  'access.c', 'actors.c', 'command.c', 'crowd.c', 'events.c', 'files.c', 'kinds.c', 'parts.c',
  'placing.c', 'ranges.c',
  'reload.c', 'report.c', 'scenery.c', 'senses.c', 'stage.c', 'state.c', 'tick.c',
  'replay/flags.c', 'replay/format.c', 'replay/load.c', 'replay/parse.c', 'replay/replay.c', 'replay/sim.c')
subdir('saves')
