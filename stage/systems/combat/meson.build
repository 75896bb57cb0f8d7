stage_sources += files('projectiles.c', 'resolve.c', 'save.c', 'settings.c', 'system.c')
