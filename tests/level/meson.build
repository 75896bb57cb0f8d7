# Few machines have a locale with a decimal comma, so two are made here where their sources exist.
locales = []
locale_args = []
localedef = find_program('localedef', required: false)
if localedef.found() and import('fs').exists('/usr/share/i18n/locales/ps_AF')
  foreach name : ['de_DE', 'ps_AF']
    locales += custom_target(name, output: name + '.UTF-8',
      command: [localedef, '-i', name, '-f', 'UTF-8', './@OUTPUT@'])
  endforeach
  locale_args = ['-D_XOPEN_SOURCE=700', '-DLOCALE_FOLDER="@0@"'.format(meson.current_build_dir())]
endif

suites += {'level': {
  'sources': files('drawing_test.c', 'faults_test.c', 'files_test.c', 'folders_test.c', 'formats_test.c',
    'geometry_test.c', 'marks_test.c', 'as_saved_test.c', 'properties_test.c', 'roles_test.c'),
  'dependencies': [stage_dep, base_dep],
  'c_args': locale_args,
  'depends': locales,
}}

if with_tool
  suites += {'level-command': {
    'sources': files('command_test.c'),
    'dependencies': [dependency('expat'), dependency('jansson')],
    'c_args': ['-D_XOPEN_SOURCE=700', '-DTOOL="@0@"'.format(tool.full_path()),
      '-DDATA="@0@/"'.format(meson.project_source_root() / 'tests/stage/data')],
    'depends': [tool],
  }}
endif
