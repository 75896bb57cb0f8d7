stage_sources += files('host.c', 'players.c', 'script_part.c', 'steps.c', 'walking.c')
