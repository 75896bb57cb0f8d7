tool_sources += files('test.c')
