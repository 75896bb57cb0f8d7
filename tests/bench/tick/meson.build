bench_sources += files('by_hand.c', 'characters.c', 'corridors.c', 'players.c', 'tick.c')
if with_box2d
  bench_sources += files('capsule_mover.c')
  bench_dependencies += declare_dependency(compile_args: box2d_version_args,
    dependencies: box2d_backend_dep)
endif
