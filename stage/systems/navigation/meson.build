stage_sources += files(
  'abilities.c', 'air_grid.c', 'belts.c', 'budget.c', 'cache.c', 'draw.c', 'flight.c', 'graph.c',
  'local_search.c', 'look_ahead.c', 'moves.c', 'orders.c', 'path_following.c', 'pathfinding.c',
  'places.c', 'plain_links.c', 'planners.c', 'planning.c', 'platforms.c', 'save.c', 'search.c',
  'searched_links.c', 'simulator.c', 'system.c', 'threats.c', 'turns.c')
