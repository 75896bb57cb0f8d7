core_sources += files('agent.c', 'bind.c', 'brain.c', 'names.c', 'parse.c')
