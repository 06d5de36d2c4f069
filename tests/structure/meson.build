test(
  'structure',
  find_program('check_structure.py'),
  args: meson.project_build_root(),
  depends: twain,
  workdir: meson.project_source_root(),
)
