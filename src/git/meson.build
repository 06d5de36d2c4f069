core_sources += files(
  'batch.c',
  'changes.c',
  'command.c',
  'content.c',
  'history.c',
  'index.c',
  'listing.c',
  'looking.c',
  'repo.c',
  'scratch.c',
  'settings.c',
  'work.c',
)
