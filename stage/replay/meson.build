stage_sources += files('format.c', 'load.c', 'parse.c', 'replay.c', 'test_paths.c')
