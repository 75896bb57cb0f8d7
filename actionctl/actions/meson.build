# The stock actions see the public headers only: what they do, a game's own actions can do.
action_sources = []
subdir('basic')
subdir('extra')
subdir('hero')

actions_library = static_library('actionctl-actions', action_sources, 'behaviours.c', 'movesets.c',
  include_directories: [core_include, include_directories('.')],
  gnu_symbol_visibility: 'hidden',
  pic: true)
