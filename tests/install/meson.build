sanitizers = get_option('b_sanitize')
test(
  'install',
  find_program('check-install'),
  args: [meson.project_source_root(), meson.project_build_root()],
  env: {
    'CC': ' '.join(cc.cmd_array()),
    'CFLAGS': sanitizers == 'none' ? '' : '-fsanitize=' + sanitizers,
  },
  depends: [twain, libtwain],
  timeout: 120,
)
