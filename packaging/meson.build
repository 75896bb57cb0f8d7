# What `meson install` adds to the static libraries: shared ones, headers, pkg-config and CMake files.
pkgconfig = import('pkgconfig')

with_shared = get_option('default_library') != 'static'

parts = [
  {'name': 'actionctl', 'folder': 'actionctl', 'static': core_static, 'libraries': [],
   'description': 'Decides what a platformer character does on each tick'},
  {'name': 'actionctl-physics', 'folder': 'physics', 'static': physics_static, 'libraries': [],
   'description': 'The character mover, collision world and combat of actionctl'},
]
if with_stage
  parts += {'name': 'actionctl-stage', 'folder': 'stage', 'static': stage_static,
    'libraries': stage_libraries, 'description': 'Levels, actors, navigation and saves for actionctl'}
endif

# A program that takes --game links all of these and exports them, for the game's library to call.
all_library_objects = []

shared_libraries = []
below = []
foreach part : parts
  install_subdir('..' / part['folder'] / 'include' / 'actionctl',
    install_dir: get_option('includedir'),
    exclude_files: with_box2d ? [] : ['box2d.h'])
  objects = [part['static'].extract_all_objects(recursive: part['folder'] == 'stage')]
  if part['folder'] == 'actionctl'
    objects += actions_library.extract_all_objects(recursive: false)
  endif
  all_library_objects += objects
  if with_shared
    # A list names a DLL's exports, so that the same objects can serve the static library.
    exports = {}
    if on_windows
      exports = {'vs_module_defs': custom_target(output: part['name'] + '.def',
        command: [find_program('list_exports.py'),
          meson.project_source_root() / part['folder'] / 'include/actionctl'],
        depends: part['static'],
        capture: true)}
    endif
    shared_libraries += shared_library(part['name'],
      kwargs: exports,
      objects: objects,
      link_with: [base_library, shared_libraries],
      dependencies: [part['libraries'], m_dep],
      soversion: soversion,
      install_rpath: host_machine.system() == 'linux' ? '$ORIGIN' : '',
      install: true)
  endif
  pkgconfig.generate(
    name: part['name'],
    description: part['description'],
    version: meson.project_version(),
    libraries: ['-L${libdir}', '-l' + part['name'], m_dep],
    libraries_private: part['libraries'],
    requires: below)
  below = [part['name']]
endforeach

# A DLL names the file that each of its imports comes from. So on Windows the programs use our DLLs,
# and a game's library links with the same ones.
programs_use_dlls = on_windows and with_shared and with_stage
if programs_use_dlls
  all_library_objects = []
  stage_dep = declare_dependency(link_with: shared_libraries,
    dependencies: [stage_dep.partial_dependency(includes: true), m_dep])
  core_dep = stage_dep
  if with_box2d
    box2d_backend_dep = declare_dependency(link_with: box2d_backend_static,
      dependencies: [box2d_backend_dep.partial_dependency(compile_args: true), stage_dep, box2d_dep])
  endif
endif

# The Box2D back end is static only. Box2D keeps its worlds in a global table, so a shared back end
# with a copy of Box2D inside would not see the game's worlds.
if with_box2d
  box2d_libraries = [box2d_dep]
  if box2d_dep.type_name() == 'cmake'
    # CMake's pkg_check_modules would put a library's bare path before the objects that need it.
    fs = import('fs')
    box2d_file = box2d_dep.get_variable(cmake: 'BOX2D_LIBRARY_FILE')
    box2d_name = fs.name(box2d_file).split('.')[0]
    box2d_libraries = ['-L' + fs.parent(box2d_file),
      '-l' + (box2d_name.startswith('lib') ? box2d_name.substring(3) : box2d_name),
      box2d_dep.partial_dependency(compile_args: true, includes: true)]
  endif
  pkgconfig.generate(
    name: 'actionctl-box2d',
    description: 'The Box2D back end of actionctl',
    version: meson.project_version(),
    libraries: ['-L${libdir}', '-lactionctl-box2d', box2d_libraries, m_dep],
    extra_cflags: '-DACTL_WITH_BOX2D=1',
    requires: 'actionctl-physics')
endif

cmake_dir = get_option('libdir') / 'cmake' / 'actionctl'
prefix_from_cmake_dir = []
foreach _ : cmake_dir.split('/')
  prefix_from_cmake_dir += '..'
endforeach
box2d_version = with_box2d ? box2d_dep.version().split('.') : ['0', '0']
cmake_values = {
  'VERSION': meson.project_version(),
  'MAJOR': meson.project_version().split('.')[0],
  'PREFIX': get_option('libdir').startswith('/') ? get_option('prefix')
    : '${CMAKE_CURRENT_LIST_DIR}' / '/'.join(prefix_from_cmake_dir),
  'INCLUDEDIR': get_option('includedir'),
  'WITH_SHARED': with_shared.to_int(),
  'WITH_STAGE': with_stage.to_int(),
  'WITH_BOX2D': with_box2d.to_int(),
  'BOX2D_VERSION': '.'.join(box2d_version),
  'BOX2D_SERIES': box2d_version[0] + '.' + box2d_version[1],
}
foreach name : ['actionctlConfig.cmake', 'actionctlConfigVersion.cmake']
  configure_file(input: name + '.in', output: name, configuration: cmake_values,
    install_dir: cmake_dir)
endforeach
