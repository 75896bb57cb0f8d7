tool_sources += files('reach.c', 'ways.c')
