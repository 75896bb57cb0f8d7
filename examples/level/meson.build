test('objects', executable('objects', 'objects.c', dependencies: stage_dep),
  args: files('cellar.tmx'), suite: 'examples')
test('own-loop', executable('own_loop', 'own_loop.c', dependencies: stage_dep),
  workdir: meson.current_source_dir() / '../coins', suite: 'examples')
