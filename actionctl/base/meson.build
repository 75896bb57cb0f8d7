# Private helpers. Each library links its own hidden copy, so none is exported.
base_library = static_library('actionctl-base',
  files('archive.c', 'arithmetic.c', 'fail.c', 'file.c', 'hash.c', 'memory.c', 'number.c',
    'suggest.c', 'utf8.c'),
  include_directories: core_include,
  gnu_symbol_visibility: 'hidden',
  pic: true)
base_dep = declare_dependency(include_directories: '.', link_with: base_library)

base_public_sources = files('error.c', 'events.c')
