stage_sources += files('game.c', 'outputs.c', 'query.c', 'replace.c', os_source)
