core_include = include_directories('include')
core_private_include = include_directories('.')

subdir('base')

core_sources = []
foreach folder : ['text', 'moveset', 'controller', 'input', 'actions', 'language', 'explain',
                  'scenario', 'brain']
  subdir(folder)
endforeach

core_static = static_library('actionctl', core_sources, base_public_sources,
  dependencies: [base_dep, m_dep],
  include_directories: [core_include, core_private_include],
  link_whole: actions_library,
  gnu_symbol_visibility: 'hidden',
  pic: true,
  install: standalone)

core_dep = declare_dependency(
  include_directories: core_include, link_with: core_static, dependencies: m_dep)
meson.override_dependency('actionctl', core_dep)
