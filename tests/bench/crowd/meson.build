bench_sources += files('crowd.c')
bench_dependencies += [stage_dep, dependency('threads')]
