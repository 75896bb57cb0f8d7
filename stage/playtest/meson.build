stage_sources += files('forbid.c', 'reach.c')

# Expectations, slack and measurements.
stage_sources += files('conditions.c', 'expectations.c', 'measure.c', 'slack.c')
