stage_sources += files('crowd.c', 'death.c', 'sensors.c')
