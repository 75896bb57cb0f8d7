text_sources = files('diagnostics.c', 'explain.c', 'files.c', 'play.c', 'print.c',
  'modifiers.c', 'amounts.c', 'refusals.c', 'ineffective.c', 'edits.c',
  'print_property.c', 'tick_rate.c', 'support.c', 'syntax.c')
text_dependencies = [core_dep]
if with_tool
  text_sources += files('brute_force_test.c', 'proofs.c', 'prover_test.c', 'random_play.c')
  text_dependencies += prover_dep
endif

# Brute force reads the controller's private layout, to tell when two states are the same.
suites += {'text': {
  'sources': text_sources,
  'dependencies': text_dependencies + base_dep,
  'include_directories': core_private_include,
}}

if with_tool
  suites += {'text-commands': {
    'sources': files('commands_test.c'),
    'dependencies': [dependency('jansson')],
    'c_args': ['-D_XOPEN_SOURCE=700', '-DTOOL="@0@"'.format(tool.full_path()),
      '-DDATA="@0@/"'.format(meson.project_source_root() / 'tests/stage/data'),
      '-DEXAMPLES="@0@/"'.format(meson.project_source_root() / 'examples/language')],
    'depends': [tool],
  }}
endif
