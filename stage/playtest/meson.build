stage_sources += files('reach.c')
