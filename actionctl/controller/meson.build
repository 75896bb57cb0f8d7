core_sources += files('arbitrate.c', 'call.c', 'commands.c', 'context.c', 'facts.c', 'lifetime.c',
  'reload.c', 'requests.c', 'save.c', 'sense.c', 'step.c')
