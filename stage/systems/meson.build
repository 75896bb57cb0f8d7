stage_sources += files('stock.c')
