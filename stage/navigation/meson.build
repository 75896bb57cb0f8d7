stage_sources += files(
  'build.c', 'draw.c', 'graph.c', 'improvise.c', 'lab.c', 'links.c', 'part.c', 'pilot.c', 'places.c',
  'plan.c', 'reach.c', 'route_save.c', 'search.c')
