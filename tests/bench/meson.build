bench_sources = files('main.c')
bench_dependencies = [stage_dep, m_dep]
foreach group : ['decide', 'tick', 'crowd', 'rollback', 'navigation']
  subdir(group)
endforeach

executable('bench', bench_sources,
  dependencies: bench_dependencies,
  include_directories: [support_include, include_directories('.')],
  c_args: ['-D_POSIX_C_SOURCE=200809L', '-DSOURCE_ROOT="' + meson.project_source_root() + '"'])
