# It needs no Criterion, so that cross builds have it.
executable('replay', 'replay.c', dependencies: physics_dep, include_directories: '../support',
  build_by_default: false)
