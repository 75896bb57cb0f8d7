# Each folder holds a target.c that defines LLVMFuzzerTestOneInput, and the seeds/ to start from.
# With -Dfuzz=true it is a libFuzzer program; otherwise it is a test that replays its seeds.
foreach name : ['language', 'brain', 'input', 'save', 'script', 'map']
  target = files(name / 'target.c')
  program = executable('fuzz-' + name, get_option('fuzz') ? target : [target, 'replay.c'],
    dependencies: [stage_dep, base_dep, m_dep],
    include_directories: [support_include, include_directories('.')],
    link_args: get_option('fuzz') ? ['-fsanitize=fuzzer'] : [])
  test('seeds-' + name, program,
    args: (get_option('fuzz') ? ['-runs=0'] : []) + [meson.current_source_dir() / name / 'seeds'],
    env: test_env, suite: 'fuzz', timeout: 120, workdir: meson.project_source_root())
endforeach
