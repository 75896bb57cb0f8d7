text_sources = files('blocks_test.c', 'expressions_test.c', 'frame_data_test.c',
  'diagnostics_test.c', 'explain_test.c', 'files_test.c', 'play.c', 'print_test.c',
  'modifiers_test.c', 'amounts_test.c', 'refusals_test.c', 'ineffective_test.c', 'edits_test.c',
  'print_property_test.c', 'tick_rate_test.c', 'support.c', 'syntax_test.c')
text_dependencies = [core_dep]
if with_stage
  text_sources += files('stage_params_test.c')
  text_dependencies += stage_dep
endif
if with_tool
  text_sources += files('brute_force_test.c', 'proofs.c', 'prover_test.c', 'random_play_test.c')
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
