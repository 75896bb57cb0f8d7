tool_sources += files('level.c', 'report.c', 'svg.c')
