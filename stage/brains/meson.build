stage_sources += files('part.c', 'stock.c')
