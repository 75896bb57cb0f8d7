bench_sources += files('characters.c', 'corridors.c', 'tick.c', 'tile_mover.c')
if with_box2d
  bench_sources += files('capsule_mover.c')
  bench_dependencies += declare_dependency(compile_args: box2d_version_args,
    dependencies: box2d_backend_dep)
endif
