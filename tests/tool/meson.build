suites += {'tool': {
  'sources': files('expectations_test.c', 'measure_test.c', 'outputs_test.c', 'slack_test.c',
    'sim_test.c', 'usage_test.c'),
  'dependencies': [dependency('jansson'), stage_dep],
  'c_args': ['-D_XOPEN_SOURCE=700', '-DTOOL="@0@"'.format(tool.full_path()),
    '-DDATA="@0@/"'.format(meson.project_source_root() / 'tests/stage/data'),
    '-DSOURCE="@0@/"'.format(meson.project_source_root()),
    '-DWITH_BOX2D=@0@'.format(with_box2d.to_int())],
  'depends': [tool],
}}
