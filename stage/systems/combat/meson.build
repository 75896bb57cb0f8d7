stage_sources += files('combat_save.c', 'combatants.c', 'projectiles.c', 'round.c', 'settings.c')
