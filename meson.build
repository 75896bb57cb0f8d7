project('actionctl', 'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c17', 'warning_level=3', 'buildtype=debugoptimized',
    'default_library=both'])

cc = meson.get_compiler('c')
soversion = '2'

# Fused multiply-adds round differently from one processor to the next, which would break replays.
add_project_arguments(
  cc.get_supported_arguments('-ffp-contract=off', '-fno-math-errno', '-Wconversion',
    '-Wstrict-prototypes', '-Wmissing-prototypes'),
  language: 'c')
on_windows = host_machine.system() == 'windows'
os_source = on_windows ? 'os_windows.c' : 'os_posix.c'
if cc.get_argument_syntax() == 'msvc'
  add_project_arguments('/FI' + meson.project_source_root() / 'packaging/msvc.h',
    cc.get_supported_arguments('/utf-8', '/experimental:c11atomics', '/clang:-ffp-contract=off'),
    language: 'c')
elif on_windows
  # MinGW's isfinite is a macro that draws this warning for every double.
  add_project_arguments(cc.get_supported_arguments('-Wno-float-conversion'), language: 'c')
endif
if get_option('optimization') in ['0', 'g'] or get_option('fuzz')
  add_project_arguments('-DACTLI_DEBUG', language: 'c')
endif
if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

m_dep = cc.find_library('m', required: false)

# A game that builds us as a subproject gets the static libraries, and none of our programs.
standalone = not meson.is_subproject()

stage_option = get_option('stage')
stage_libraries = [
  dependency('expat', required: stage_option),
  dependency('yajl', version: '>=2.1', required: stage_option),
  dependency('zlib', required: stage_option),
  dependency('libzstd', required: stage_option),
]
with_stage = true
foreach library : stage_libraries
  with_stage = with_stage and library.found()
endforeach
stage_libraries += cc.find_library('dl', required: false)

with_tool = false
with_demo = false
with_tests = false
if standalone
  picosat_header = cc.has_header('picosat/picosat.h') ? 'picosat/picosat.h' : 'picosat.h'
  picosat_dep = cc.find_library('picosat', has_headers: [picosat_header],
    required: get_option('tool').require(with_stage, error_message: 'the tool needs the stage'))
  with_tool = picosat_dep.found()

  demo_option = get_option('demo').require(with_stage, error_message: 'the demo needs the stage')
  sdl_libraries = []
  with_demo = true
  foreach name, version : {'sdl2': '>=2.0.18', 'SDL2_ttf': '>=2.0.18', 'SDL2_image': '>=2'}
    library = dependency(name, version: version, include_type: 'system', required: demo_option)
    sdl_libraries += library
    with_demo = with_demo and library.found()
  endforeach
  # Otherwise SDL's headers bring in all the intrinsics, which take longer to compile than our code.
  sdl_libraries += declare_dependency(compile_args: '-DSDL_DISABLE_IMMINTRIN_H')

  criterion_dep = dependency('criterion', required: get_option('tests'))
  with_tests = criterion_dep.found() and dependency('jansson', required: get_option('tests')).found()
endif

subdir('actionctl')
subdir('physics')
if with_stage
  subdir('stage')
endif
if standalone
  subdir('packaging')
endif
if with_tool
  subdir('tools')
endif
if with_demo
  subdir('demo')
endif
if standalone
  subdir('tests/determinism')
endif
if with_tests or (standalone and host_machine.system() == 'emscripten')
  subdir('examples/web')
endif
if with_tests
  subdir('tests')
  subdir('examples')
endif

summary({'Box2D back end': with_box2d, 'stage': with_stage, 'tool': with_tool, 'demo': with_demo,
  'tests': with_tests}, bool_yn: true)
