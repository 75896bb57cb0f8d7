stage_include = include_directories('include')
stage_sources = []
foreach folder : ['level', 'runtime', 'files', 'saves', 'replay', 'cli', 'systems/combat',
                  'systems/scripts', 'systems/brains', 'systems/navigation']
  subdir(folder)
endforeach

stage_static = static_library('actionctl-stage', stage_sources,
  dependencies: [base_dep, physics_dep, stage_libraries],
  include_directories: [stage_include, include_directories('.')],
  gnu_symbol_visibility: 'hidden',
  pic: true,
  install: standalone)

stage_dep = declare_dependency(
  include_directories: stage_include, link_with: stage_static, dependencies: physics_dep)
meson.override_dependency('actionctl-stage', stage_dep)
