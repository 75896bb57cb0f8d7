core_sources += files('explain.c', 'near_miss.c', 'words.c')
