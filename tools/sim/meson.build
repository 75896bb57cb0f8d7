tool_sources += files('sim.c', 'trace.c')
