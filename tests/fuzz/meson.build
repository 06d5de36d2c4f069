# Each target is replayed over its corpus as a test. `./dev fuzz` instruments the whole build, and
# then libFuzzer provides main.
fuzzing = '-fsanitize=fuzzer-no-link' in get_option('c_args')
fuzz_targets = {'engine': core, 'words': core, 'lexer': core, 'parser': core, 'config': ui}
replay = static_library('replay', 'replay.c', dependencies: core, build_by_default: false)

foreach name, code : fuzz_targets
  source = 'fuzz_' + name + '.c'
  if not import('fs').exists(source)
    continue
  endif
  program = executable(
    'fuzz-' + name,
    source,
    link_with: fuzzing ? [] : replay,
    link_args: fuzzing ? '-fsanitize=fuzzer' : [],
    dependencies: code,
    build_by_default: false,
  )
  test('fuzz-' + name, program, args: meson.current_source_dir() / 'corpus' / name, timeout: 300)
endforeach
