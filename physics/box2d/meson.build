# Box2D 3.1 installs a CMake config, and only some systems add a pkg-config file. The plain look-up
# also sees a parent project's copy. Both reject Box2D 2, which is another API.
box2d_dep = dependency('', required: false)
if not get_option('box2d').disabled()
  box2d_dep = dependency('box2d', version: '>=3.1.1', required: false, include_type: 'system',
    cmake_module_path: meson.current_source_dir() / 'cmake')
  if not box2d_dep.found()
    box2d_dep = dependency('box2d', method: 'cmake', modules: ['box2d::box2d'],
      cmake_package_version: '3.1.1', required: get_option('box2d'), include_type: 'system',
      cmake_module_path: meson.current_source_dir() / 'cmake')
  endif
endif
with_box2d = box2d_dep.found()

# meson cannot compile against a parent project's copy yet. box2d.h refuses that one.
if with_box2d and box2d_dep.type_name() != 'internal'
  if cc.has_header_symbol('box2d/box2d.h', 'BOX2D_DOUBLE_PRECISION', dependencies: box2d_dep)
    refusal = 'This Box2D was built with BOX2D_DOUBLE_PRECISION, which actionctl does not support.'
    assert(not get_option('box2d').enabled(), refusal)
    warning(refusal)
    with_box2d = false
  endif
endif

if with_box2d
  # Box2D's headers have no version macro.
  box2d_version_args = ['-DBOX2D_IS_3_2=@0@'.format(
    box2d_dep.version().version_compare('>=3.2').to_int())]

  box2d_backend_static = static_library('actionctl-box2d',
    files('attached.c', 'character.c', 'context.c', 'drive.c', 'game_body.c', 'gather.c', 'owned.c',
      'owned_step.c', 'reader.c', 'shapes.c'),
    physics_common_sources,
    include_directories: physics_private_include,
    c_args: box2d_version_args,
    dependencies: [base_dep, physics_dep.partial_dependency(includes: true), box2d_dep],
    gnu_symbol_visibility: 'hidden',
    pic: true,
    install: standalone)

  box2d_backend_dep = declare_dependency(
    compile_args: '-DACTL_WITH_BOX2D=1',
    link_with: box2d_backend_static,
    dependencies: [physics_dep, box2d_dep, m_dep])
  meson.override_dependency('actionctl-box2d', box2d_backend_dep)
else
  message('Building without Box2D: the built-in world is the only physics back end. '
    + 'For the other, install Box2D 3.1.1 or later and configure again.')
  box2d_backend_dep = dependency('', required: false)
endif
