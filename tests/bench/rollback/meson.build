bench_sources += files('rollback.c')
bench_dependencies += [stage_dep, box2d_backend_dep]
