if with_stage
  test('rollback', executable('rollback', 'rollback.c', dependencies: stage_dep),
    args: files('arena.tmx'), suite: 'examples')
endif
