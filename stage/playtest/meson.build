stage_sources += files(
  'audit.c', 'explore.c', 'fight.c', 'forbid.c', 'locks.c', 'past_searches.c', 'playback.c',
  'priorities.c', 'reach.c', 'stopping.c', 'targets.c', 'traps.c', 'travel.c')

# Expectations, slack and measurements.
stage_sources += files('conditions.c', 'expectations.c', 'measure.c', 'queries.c', 'slack.c')
