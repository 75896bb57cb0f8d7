suites += {'moves': {
  'sources': files('film.c', 'air_test.c', 'brawl_test.c', 'combat_test.c', 'ground_test.c', 'mix_test.c',
    'precision_test.c', 'projectile_test.c', 'resolve_test.c', 'soak_test.c', 'units_test.c',
    'wall_test.c', 'ladder_test.c', 'meeting_test.c', 'pair_level.c', 'pairs_test.c',
    'extra_test.c', 'upside_down_test.c', 'tour_test.c', 'filter_test.c', 'frame_data_test.c'),
  'dependencies': [stage_dep, box2d_backend_dep],
}}
