project(
  'twain',
  'c',
  version: '0.1.0',
  meson_version: '>=0.61',
  default_options: ['c_std=c17', 'warning_level=2', 'buildtype=release', 'b_ndebug=if-release'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-D_DARWIN_C_SOURCE',
  '-D_FILE_OFFSET_BITS=64',
  cc.get_supported_arguments('-ffunction-sections', '-fdata-sections'),
  language: 'c',
)
add_project_link_arguments(cc.get_supported_link_arguments('-Wl,--gc-sections'), language: 'c')
strict = cc.get_supported_arguments(
  '-Wpedantic',
  '-Wconversion',
  '-Wshadow',
  '-Wformat=2',
  '-Wmissing-prototypes',
  '-Wstrict-prototypes',
  '-Wundef',
  '-Wvla',
  '-Wwrite-strings',
)

# 3.30 garbles an emoji that JSON escapes.
sqlite = dependency('sqlite3', version: '>=3.32')
late_sqlite = sqlite
if host_machine.system() == 'linux' and not get_option('prefer_static')
  late_sqlite = declare_dependency(
    compile_args: '-DSQLITE_FILE="libsqlite3.so.0"',
    dependencies: [
      sqlite.partial_dependency(compile_args: true, includes: true),
      cc.find_library('dl', required: false),
    ],
  )
endif

libraries = [
  dependency('libutf8proc', version: '>=2.5'), # release 2.7 may give this, its ABI's version
  dependency('libpcre2-8', version: '>=10.35'), # 10.34 fails the tests of search
  # XXH3's values, which the notes keep, were fixed in 0.8.0, which may not state its version.
  dependency('libxxhash', version: '>=0.8.1').partial_dependency(compile_args: true, includes: true),
  dependency('inih', version: '>=48'),
  late_sqlite,
  dependency('threads'),
]

core_sources = []
subdir('assets')
subdir('src')
subdir('ui')
subdir('ui/static')
subdir('tests')
