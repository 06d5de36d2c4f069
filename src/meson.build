subdir('base')
subdir('io')
subdir('diff')
subdir('patch')
subdir('words')
subdir('syntax')
subdir('review')
subdir('view')

core_includes = include_directories('.')
core_library = static_library(
  'twain-core',
  core_sources,
  c_args: strict,
  dependencies: libraries,
  gnu_symbol_visibility: 'hidden',
)
core = declare_dependency(
  link_with: core_library,
  include_directories: core_includes,
  dependencies: libraries,
)
