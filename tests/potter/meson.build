potter = meson.project_source_root() / 'examples/potter'
suites += {'potter': {
  'sources': files('potter_test.c', potter / 'rules.c'),
  'dependencies': [stage_dep, base_dep, box2d_backend_dep],
  'include_directories': include_directories('../../examples/potter'),
  'c_args': ['-D_XOPEN_SOURCE=700', '-DPOTTER_DATA="@0@/data/"'.format(potter)],
}}
