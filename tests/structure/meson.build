test(
  'structure',
  find_program('check-structure'),
  args: core_library.full_path(),
  depends: core_library,
  workdir: meson.project_source_root(),
)
