stage_sources += files('crowd.c', 'death.c', 'rules.c', 'sensors.c')
