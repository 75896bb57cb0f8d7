tool_sources += files('brain.c')
