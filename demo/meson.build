fontconfig_dep = dependency('fontconfig', required: false)
demo_libraries = [
  stage_dep,
  box2d_backend_dep,
  m_dep,
  sdl_libraries,
  fontconfig_dep,
]

# The way from the installed program to its data is relative, so an installed tree can be moved.
demo_data_dir = get_option('datadir') / 'actionctl' / 'demo'
demo_data_from_program = demo_data_dir
foreach _ : get_option('bindir').split('/')
  demo_data_from_program = '..' / demo_data_from_program
endforeach

demo_args = [
  '-DDEMO_DATA_FROM_PROGRAM="@0@"'.format(demo_data_from_program),
  '-DDEMO_DATA_INSTALLED="@0@"'.format(get_option('prefix') / demo_data_dir),
  '-DDEMO_DATA_IN_SOURCE="@0@"'.format(meson.current_source_dir() / 'data'),
]
if fontconfig_dep.found()
  demo_args += '-DDEMO_HAS_FONTCONFIG'
endif

# All but main, so that tests can drive it.
demo_static = static_library('demo',
  files(
    'app/debug_controls.c', 'app/app.c', 'app/display.c', 'app/events.c', 'app/options.c',
    'app/outputs.c', 'app/quick_save.c', 'app/recording.c',
    'figures/looks.c', 'figures/particles.c', 'figures/pose.c', 'figures/puppet.c',
    'hud/diagnostics.c', 'hud/dialogue.c', 'hud/help.c', 'hud/hud.c', 'hud/ladder.c',
    'hud/prompt.c', 'hud/rungs.c', 'hud/status.c', 'hud/timeline.c',
    'input/bindings.c', 'input/devices.c', 'input/keys_file.c',
    'paint/canvas.c', 'paint/text.c',
    'play/clip.c', 'play/history.c',
    'play/warning_log.c', 'play/inspector.c', 'play/session.c', 'play/file_watcher.c',
    'scenery/backdrop.c', 'scenery/decor.c', 'scenery/doors.c', 'scenery/indoors.c',
    'scenery/props.c', 'scenery/terrain.c',
    'sound/cues.c', 'sound/speaker.c', 'sound/synth.c',
    'view/camera.c', 'view/characters.c', 'view/effects.c', 'view/shapes.c', 'view/tiles.c',
    'view/ghost.c', 'view/placed_shapes.c', 'view/view.c',
  ),
  c_args: demo_args,
  dependencies: demo_libraries)

demo_dep = declare_dependency(
  include_directories: include_directories('.'),
  link_with: demo_static,
  dependencies: demo_libraries)

demo_exe = executable('actionctl-demo', 'main.c', dependencies: demo_dep,
  objects: all_library_objects, export_dynamic: not programs_use_dlls, install: true)

# The workshop names the example characters where the checkout has them. An install keeps them with
# the demo's own data, so it gets those two files with other paths.
workshop_files = {'levels': 'workshop.tmx', 'scripts': 'workshop.actl'}
rewritten = []
foreach folder, name : workshop_files
  text = import('fs').read('data' / folder / name)
  configure_file(input: 'text.in', output: name,
    configuration: {'TEXT': text.replace('../../../examples/characters/', '../characters/').strip()},
    install_dir: demo_data_dir / folder)
  rewritten += folder / name
endforeach
foreach name : ['knight', 'plumber', 'robot', 'sparrer']
  install_data('../examples/characters' / name + '.actl', install_dir: demo_data_dir / 'characters')
endforeach
install_subdir('data', install_dir: demo_data_dir, strip_directory: true, exclude_files: rewritten)
