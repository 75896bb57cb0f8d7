test('systems', executable('pots', 'pots.c', dependencies: stage_dep),
  workdir: meson.current_source_dir(), suite: 'examples')
