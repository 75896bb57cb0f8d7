# The C is portable, so the native build compiles it too, for tests/web.
playground_dep = declare_dependency(include_directories: '.', dependencies: physics_dep,
  sources: files('fight.c', 'level.c', 'playground.c', 'view.c'))

if host_machine.system() == 'emscripten'
  exports = ['_malloc', '_free']
  foreach name : ['create', 'load', 'button', 'let_go', 'resume', 'restart', 'advance', 'view',
                  'diagnostics', 'print']
    exports += '_playground_' + name
  endforeach
  module = executable('playground', dependencies: playground_dep,
    link_args: ['--no-entry', '-sMODULARIZE', '-sEXPORT_NAME=loadPlayground', '-sENVIRONMENT=web',
      '-sFILESYSTEM=0', '-sEXPORTED_FUNCTIONS=' + ','.join(exports),
      '-sEXPORTED_RUNTIME_METHODS=ccall,stackSave,stackRestore'])

  # It is always made again, since it takes whatever files the characters' folder has.
  custom_target('page', output: 'index.html', build_always_stale: true, build_by_default: true,
    command: [find_program('python3'), files('make_page.py'), '@OUTPUT@', module,
      meson.current_source_dir() / '..' / 'characters'])
endif
