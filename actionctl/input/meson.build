core_sources += files('clock.c', 'pad.c', 'pixels.c')
