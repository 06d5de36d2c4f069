core_sources += files(
  'child.c',
  'file.c',
  'janitor.c',
  'paged.c',
  'stop.c',
  'store.c',
  'thread.c',
)
