suites += {'demo': {
  'sources': files('harness.c', 'debug_controls_test.c', 'files_test.c', 'game_test.c',
    'ghost_test.c', 'hud_test.c', 'input_test.c', 'sound_test.c', 'view_test.c'),
  'dependencies': [demo_dep],
}}

test('demo-command-line', find_program('command_line.sh'),
  args: demo_exe, env: test_env, timeout: 300)
if with_tool
  test('demo-level', tool, args: ['test', meson.current_source_dir()], env: test_env, timeout: 300)
  test('demo-window', find_program('window.sh'), args: [demo_exe, tool], env: test_env, timeout: 400)
endif

# `meson compile -C build demo-replay` plays the game anew, and rewrites the committed recording.
demo_bot = executable('demo-bot', 'bot.c',
  dependencies: [stage_dep, m_dep], include_directories: support_include)
run_target('demo-replay', command: [find_program('remake_replay.sh'), demo_bot])
