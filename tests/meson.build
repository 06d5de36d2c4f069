cmocka = dependency('cmocka', required: false)
if not cmocka.found()
  subdir_done()
endif

support = declare_dependency(
  link_with: static_library(
    'support',
    'support/support.c',
    dependencies: [core, cmocka],
    build_by_default: false,
  ),
  include_directories: include_directories('.'),
  compile_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  dependencies: [core, cmocka],
)

# Each folder adds its programs by name.
unit_tests = {}
subdir('base')
subdir('diff')
subdir('patch')
subdir('words')
subdir('syntax')
subdir('review')
subdir('view')
subdir('cli')
subdir('screen')

foreach name, sources : unit_tests
  program = executable('test-' + name, sources, dependencies: support, build_by_default: false)
  test(name, program, timeout: 300)
endforeach
