tool_sources = files('batch.c', 'main.c', 'options.c', 'output.c', os_source)
tool_dependencies = [stage_dep, base_dep, box2d_backend_dep, m_dep]
foreach folder : ['sim', 'level', 'check', 'brain', 'reach', 'audit', 'test', 'slack', 'measure']
  subdir(folder)
endforeach

# On Windows it starts at wmain, and asks for the 8 MB of stack that other systems give.
tool_link_args = []
if cc.get_argument_syntax() == 'msvc'
  tool_link_args = ['/STACK:8388608']
elif on_windows
  tool_link_args = ['-municode', '-Wl,--stack,8388608']
endif

tool = executable('actionctl', tool_sources,
  objects: all_library_objects,
  export_dynamic: not programs_use_dlls,
  link_args: tool_link_args,
  dependencies: tool_dependencies,
  c_args: '-DWITH_BOX2D=@0@'.format(with_box2d.to_int()),
  install: true)

# What a library for --game links with.
game_host = programs_use_dlls ? shared_libraries : [tool]
