# Each target is replayed over its corpus as a test. `./dev fuzz` instruments the whole build, and
# then libFuzzer provides main.
fuzzing = '-fsanitize=fuzzer-no-link' in get_option('c_args')
replay = static_library('replay', 'replay.c', dependencies: core, build_by_default: false)
showing = declare_dependency(sources: 'showing.c', dependencies: core)
fuzz_targets = {
  'engine': core,
  'words': core,
  'lexer': core,
  'parser': showing,
  'margins': showing,
  'config': ui,
}
if cc.has_link_argument('-Wl,--wrap=child_run')
  desk = declare_dependency(sources: 'desk.c', link_args: '-Wl,--wrap=child_run', dependencies: core)
  fuzz_targets += {'forge': desk, 'mail': desk, 'notes': desk}
endif

foreach name, code : fuzz_targets
  program = executable(
    'fuzz-' + name,
    'fuzz_' + name + '.c',
    link_with: fuzzing ? [] : replay,
    link_args: fuzzing ? '-fsanitize=fuzzer' : [],
    dependencies: code,
    build_by_default: false,
  )
  test('fuzz-' + name, program, args: meson.current_source_dir() / 'corpus' / name, timeout: 300)
endforeach
