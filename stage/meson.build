stage_include = include_directories('include')

# Each folder is compiled on its own, and sees the public headers, its own, and those listed here.
runtime_interface = ['runtime/include']
whole_runtime = runtime_interface + ['runtime']
for_systems = runtime_interface + ['systems/include']
stage_folders = {
  'level': [],
  'runtime': runtime_interface + ['level'],
  'systems': for_systems,
  'systems/rules': [],
  'systems/combat': for_systems,
  'systems/scripts': for_systems,
  'systems/brains': for_systems,
  'systems/navigation': for_systems,
  'files': [],
  'saves': whole_runtime + ['level'],
  'replay': whole_runtime + ['files', 'level'],
  'playtest': whole_runtime + ['replay', 'systems/include', 'systems/navigation'],
  'cli': [],
}

stage_objects = []
foreach folder, may_use : stage_folders
  stage_sources = []
  subdir(folder)
  stage_objects += static_library('stage-' + folder.underscorify(), stage_sources,
    dependencies: [base_dep, physics_dep, stage_libraries],
    include_directories: [stage_include, include_directories(folder, may_use)],
    implicit_include_directories: false,
    build_by_default: false,
    gnu_symbol_visibility: 'hidden',
    pic: true).extract_all_objects(recursive: false)
endforeach

stage_static = static_library('actionctl-stage',
  objects: stage_objects,
  dependencies: [base_dep, physics_dep, stage_libraries],
  pic: true,
  install: standalone)

stage_dep = declare_dependency(
  include_directories: stage_include, link_with: stage_static, dependencies: physics_dep)
meson.override_dependency('actionctl-stage', stage_dep)
