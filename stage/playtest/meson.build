stage_sources += files('forbid.c', 'reach.c')
