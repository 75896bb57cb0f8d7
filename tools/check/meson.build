prover_library = static_library('prover',
  files('prover/circuit.c', 'prover/masking.c', 'prover/memory.c',
    'prover/numbers.c', 'prover/params.c', 'prover/prover.c',
    'prover/conditions.c', 'prover/tick.c'),
  dependencies: [core_dep, base_dep, picosat_dep, m_dep])
prover_dep = declare_dependency(
  include_directories: 'prover', link_with: prover_library, dependencies: [core_dep, base_dep])

tool_sources += files('check.c', 'explain.c', 'findings.c', 'game.c', 'level.c', 'print.c', 'report.c',
  'properties.c', 'story/flow.c', 'story/room.c', 'story/story.c', 'story/symbols.c')
tool_dependencies += prover_dep
