physics_sources = []
subdir('combat')
physics_dep = core_dep
box2d_backend_dep = dependency('', required: false)
with_box2d = false
