tool_sources += files('audit.c', 'report.c', 'svg.c')
