tool_sources += files('measure.c', 'svg.c')
