action_sources += files()
