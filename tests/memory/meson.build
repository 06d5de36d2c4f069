# The allocation-failure sweep takes minutes, so only `./dev sweep` runs this suite.
if not cc.has_header('execinfo.h')
  subdir_done()
endif

failing_malloc = shared_module(
  'failing-malloc',
  'failing_malloc.c',
  c_args: get_option('b_sanitize') == 'none' ? [] : '-DONLY_OWN',
  dependencies: cc.find_library('dl', required: false),
  # With tail calls, LeakSanitizer sees which blocks are the dynamic linker's.
  override_options: ['b_sanitize=none', 'optimization=2'],
  build_by_default: false,
)

foreach topic : ['filters', 'notes', 'viewer']
  test(
    'sweep-' + topic,
    executable(
      'sweep-' + topic,
      ['sweep.c', 'sweep_@0@.c'.format(topic)],
      c_args: [
        '-DFAILING_MALLOC="@0@"'.format(failing_malloc.full_path()),
        '-DFAILS_ONLY_OWN=@0@'.format((get_option('b_sanitize') != 'none').to_int()),
      ],
      dependencies: support,
      build_by_default: false,
    ),
    env: twain_on_path,
    depends: [twain, failing_malloc],
    suite: 'sweep',
    timeout: 0,
  )
endforeach

test(
  'sweep-forges',
  find_program('python3'),
  args: ['-B', files('../forge/sweep_forges.py'), failing_malloc],
  env: twain_on_path,
  depends: twain,
  suite: 'sweep',
  timeout: 0,
)
