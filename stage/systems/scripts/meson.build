stage_sources += files('host.c', 'loading.c', 'mentions.c', 'players.c', 'save.c', 'steering.c',
  'steps.c', 'system.c', 'trials.c', 'triggers.c', 'walking.c')
