# A game's library needs only the headers: the program that loads it has the functions.
game_headers = stage_dep.partial_dependency(includes: true)
game_libraries = []
game_args = []
foreach macro, name : {'GAME': 'library', 'STALE': 'stale_library', 'OTHER': 'other_library'}
  library = shared_module(name, name + '.c', dependencies: game_headers, link_with: game_host)
  game_libraries += library
  game_args += '-D@0@="@1@"'.format(macro, library.full_path())
endforeach

suites += {'game': {
  'sources': files('game_test.c'),
  'dependencies': [game_headers],
  'c_args': game_args + ['-D_XOPEN_SOURCE=700', '-DTOOL="@0@"'.format(tool.full_path()),
    '-DDATA="@0@/"'.format(meson.project_source_root() / 'tests/stage/data')],
  'depends': [tool] + game_libraries,
}}
