fort_rules = static_library('fort-rules', 'fort.c', 'words.c', dependencies: core_dep)
fort_dep = declare_dependency(link_with: fort_rules, dependencies: core_dep,
  compile_args: '-DFORT_BRAINS="@0@"'.format(meson.current_source_dir() / 'brains'))

test('fort', executable('fort-windowless', 'windowless.c', dependencies: fort_dep),
  suite: 'examples')

if with_demo
  executable('fort', 'view.c', dependencies: [fort_dep, sdl_libraries])
endif
