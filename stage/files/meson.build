stage_sources += files('game.c', 'outputs.c', 'replace.c',
  host_machine.system() == 'windows' ? 'os_windows.c' : 'os_posix.c')
