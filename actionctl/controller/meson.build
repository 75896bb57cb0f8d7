core_sources += files('amounts.c', 'arbitrate.c', 'call.c', 'commands.c', 'context.c', 'facts.c',
  'lifetime.c', 'params.c', 'reload.c', 'requests.c', 'save.c', 'sense.c', 'step.c')
