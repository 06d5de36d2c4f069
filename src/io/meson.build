core_sources += files(
  'child.c',
  'file.c',
  'stop.c',
  'store.c',
  'thread.c',
)
