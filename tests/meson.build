# Tests are left out when their libraries are missing; -Dauto_features forces either choice.
cmocka = dependency('cmocka', required: get_option('auto_features'))
vterm = dependency('vterm', required: get_option('auto_features'))
if not (cmocka.found() and vterm.found())
  subdir_done()
endif

add_test_setup(
  'watched',
  exe_wrapper: find_program('support/watch-sanitizers'),
  exclude_suites: 'sweep',
  is_default: true,
)

source_root = '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())
support = declare_dependency(
  link_with: static_library(
    'support',
    'support/support.c',
    'support/terminal.c',
    'diff/samples.c',
    'patch/describe.c',
    'screen/fixtures.c',
    c_args: source_root,
    dependencies: [core, cmocka, vterm],
    override_options: 'optimization=0',
    build_by_default: false,
  ),
  include_directories: include_directories('.'),
  compile_args: source_root,
  dependencies: [core, cmocka, sqlite],
)

twain_on_path = environment()
twain_on_path.prepend('PATH', meson.project_build_root() / 'ui')

# Each folder adds its programs by name.
unit_tests = {'terminal': files('support/test_terminal.c')}
subdir('base')
subdir('diff')
subdir('patch')
subdir('words')
subdir('syntax')
subdir('mechanical')
subdir('review')
subdir('forge')
subdir('stage')
subdir('view')
subdir('cli')
subdir('screen')
subdir('released')
subdir('fuzz')
subdir('memory')
subdir('structure')
subdir('install')

# Nearly all the time of these goes to starting git and other programs, so `./dev test` runs them
# once, under the sanitizers.
spawning = [
  'formats',
  'replies',
  'rounds',
  'threads',
  'screen-monkey',
  'screen-reviews',
  'stage-conflicts',
  'stage-discards',
  'stage-exact',
  'stage-random',
]

maths = cc.find_library('m', required: false)
foreach name, sources : unit_tests
  program = executable(
    'test-' + name,
    sources,
    dependencies: [support, ui, maths],
    override_options: 'optimization=0',
    build_by_default: false,
  )
  test(
    name,
    program,
    env: twain_on_path,
    depends: [twain, no_terminfo_variable],
    suite: name in spawning ? 'spawning' : [],
    priority: name in spawning ? 1 : 0,
    timeout: 600,
  )
endforeach
