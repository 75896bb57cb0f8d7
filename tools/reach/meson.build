tool_sources += files('reach.c')
