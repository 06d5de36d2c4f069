unit_tests += {
  'stage-conflicts': files('test_conflicts.c', 'tree.c'),
  'stage-discards': files('test_discards.c', 'tree.c'),
  'stage-exact': files('test_exact.c', 'tree.c'),
  'stage-random': files('test_random.c', 'tree.c'),
}

# The test dies at each of these calls, in turn.
wrapped = []
foreach name : ['write', 'rename', 'renameat', 'unlinkat', 'fsync', 'posix_spawnp']
  wrapped += '-Wl,--wrap=' + name
endforeach
if meson.get_compiler('c').has_multi_link_arguments(wrapped)
  test(
    'stage-killed',
    executable(
      'test-stage-killed',
      'test_killed.c',
      'tree.c',
      dependencies: support,
      link_args: wrapped,
      build_by_default: false,
    ),
    suite: 'spawning',
    timeout: 600,
  )
endif
