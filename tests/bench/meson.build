bench_sources = files('main.c')
bench_dependencies = [stage_dep, m_dep]
bench_groups = []
foreach group : ['decide', 'tick', 'crowd', 'rollback', 'navigation']
  if import('fs').exists(group / 'meson.build')
    subdir(group)
    bench_groups += 'X(' + group + ')'
  endif
endforeach

executable('bench', bench_sources,
  configure_file(output: 'bench_groups.h',
    configuration: {'BENCH_GROUPS(X)': ' '.join(bench_groups)}),
  dependencies: bench_dependencies,
  include_directories: support_include,
  c_args: ['-D_POSIX_C_SOURCE=200809L', '-DSOURCE_ROOT="' + meson.project_source_root() + '"'])
