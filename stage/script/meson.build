stage_sources += files('host.c', 'players.c', 'rehearsal.c', 'script_part.c', 'steps.c', 'walking.c')
