text_sources = files('diagnostics.c', 'explain.c', 'files.c', 'print.c', 'support.c', 'syntax.c')
text_dependencies = [core_dep]
if with_tool
  text_sources += files('brute_force.c', 'proofs.c', 'prover.c', 'random_play.c')
  text_dependencies += prover_dep
endif

# Brute force reads the controller's private layout, to tell when two states are the same.
suites += {'text': {
  'sources': text_sources,
  'dependencies': text_dependencies + base_dep,
  'include_directories': core_private_include,
}}
