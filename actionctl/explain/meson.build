core_sources += files('evaluate.c', 'explain.c', 'near_miss.c', 'words.c')
