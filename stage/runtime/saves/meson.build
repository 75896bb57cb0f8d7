stage_sources += files('adapt.c', 'read.c', 'replace.c', 'write.c')
