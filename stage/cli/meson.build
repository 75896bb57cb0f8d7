stage_sources += files('flags.c', 'sim.c')
