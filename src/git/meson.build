core_sources += files(
  'batch.c',
  'command.c',
  'history.c',
  'looking.c',
  'repo.c',
  'settings.c',
)
