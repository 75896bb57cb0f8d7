stage_sources += files('actors.c', 'adapt.c', 'changes.c',
  'identity.c', 'objects.c', 'references.c', 'save.c', 'sections.c')
