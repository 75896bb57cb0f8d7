stage_sources += files('adapt.c', 'read.c', 'write.c')
