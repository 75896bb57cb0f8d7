bench_sources += files('decide.c', 'hand_written.c')
