stage_sources += files()
