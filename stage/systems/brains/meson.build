stage_sources += files('save.c', 'stock.c', 'system.c')
