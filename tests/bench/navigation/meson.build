bench_sources += files('navigation.c')
