stage_sources += files('host.c', 'players.c', 'rehearsal.c', 'save.c', 'script_part.c', 'steps.c', 'triggers.c', 'walking.c')
