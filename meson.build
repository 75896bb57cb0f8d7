project('actionctl', 'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c17', 'warning_level=3', 'buildtype=debugoptimized'])

cc = meson.get_compiler('c')
soversion = '1'

# Fused multiply-adds round differently from one processor to the next, which would break replays.
add_project_arguments(
  cc.get_supported_arguments('-ffp-contract=off', '-fno-math-errno', '-Wconversion',
    '-Wstrict-prototypes', '-Wmissing-prototypes'),
  language: 'c')
if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

m_dep = cc.find_library('m', required: false)

# A game that builds us as a subproject gets the libraries, and none of our programs.
with_stage = get_option('stage')
with_tool = with_stage and get_option('tool') and not meson.is_subproject()
with_demo = with_stage and get_option('demo') and not meson.is_subproject()
with_tests = get_option('tests') and not meson.is_subproject()

subdir('actionctl')
subdir('physics')
if with_stage
  subdir('stage')
endif
if with_tool
  subdir('tools')
endif
if with_demo
  subdir('demo')
endif
if with_tests
  subdir('tests')
  subdir('examples')
endif
