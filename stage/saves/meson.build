stage_sources += files('actors.c', 'adapt.c', 'identity.c', 'objects.c', 'references.c', 'save.c')
