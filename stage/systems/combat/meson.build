stage_sources += files('blows.c', 'crowded_swings.c', 'fighters.c', 'level_hits.c', 'projectiles.c', 'resolve.c',
  'save.c', 'settings.c', 'shots.c', 'system.c')
