stage_sources += files('part.c', 'save.c', 'stock.c')
