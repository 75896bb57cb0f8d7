stage_sources += files('outputs.c', 'replace.c',
  host_machine.system() == 'windows' ? 'system_windows.c' : 'system_posix.c')
