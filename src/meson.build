subdir('base')
subdir('io')
subdir('diff')
subdir('git')
subdir('patch')
subdir('words')
subdir('syntax')
subdir('mechanical')
subdir('review')
subdir('forge')
subdir('origin')
subdir('mail')
subdir('stage')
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

# Only what twain.h marks is visible, and the linker drops whatever those functions do not reach.
libtwain = shared_library(
  'twain',
  'exports.c',
  c_args: strict,
  link_with: core_library,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)
install_headers('twain.h')
import('pkgconfig').generate(
  libtwain,
  description: 'Diff texts as git does, parse unified diffs, and find what changed in a line',
)
