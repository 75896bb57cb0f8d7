# What is neither the hero's nor basic's.
action_sources += files('fly.c', 'prop.c', 'thrown.c')
