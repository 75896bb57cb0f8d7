test('objects', executable('objects', 'objects.c', dependencies: stage_dep),
  args: files('cellar.tmx'), suite: 'examples')
