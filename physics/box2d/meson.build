# Box2D 3.1 installs a CMake config, and only some systems add a pkg-config file. The plain look-up
# also sees a parent project's copy. Both reject Box2D 2, which is another API.
box2d_dep = dependency('', required: false)
if not get_option('box2d').disabled()
  box2d_dep = dependency('box2d', version: '>=3.1', required: false, include_type: 'system')
  if not box2d_dep.found()
    box2d_dep = dependency('box2d', method: 'cmake', modules: ['box2d::box2d'],
      cmake_package_version: '3.1', required: get_option('box2d'), include_type: 'system')
  endif
endif
with_box2d = box2d_dep.found()

if with_box2d
  # Box2D's headers have no version macro.
  box2d_version_args = ['-DBOX2D_IS_3_2=@0@'.format(
    box2d_dep.version().version_compare('>=3.2').to_int())]

  box2d_backend_static = static_library('actionctl-box2d',
    files('backend.c', 'bodies.c', 'drive.c', 'figure.c', 'gather.c', 'reader.c'),
    physics_common_sources,
    c_args: box2d_version_args,
    dependencies: [base_dep, physics_dep, box2d_dep],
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
    + 'For the other, install Box2D 3.1 or later and configure again.')
  box2d_backend_dep = dependency('', required: false)
endif
