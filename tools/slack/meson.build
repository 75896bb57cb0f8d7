tool_sources += files('slack.c')
