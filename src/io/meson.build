core_sources += files(
  'child.c',
  'file.c',
  'repo.c',
  'store.c',
)
