physics_sources += files('combat.c', 'hurtbox_grid.c', 'memory.c')
