stage_sources += files(
  'air.c', 'belts.c', 'build.c', 'draw.c', 'foresight.c', 'graph.c', 'improvise.c', 'lab.c', 'links.c', 'orders.c', 'part.c',
  'pilot.c', 'places.c', 'plan.c', 'reach.c', 'route_save.c', 'routes.c', 'search.c',
  'threats.c')
