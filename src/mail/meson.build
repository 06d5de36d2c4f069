core_sources += files(
  'envelope.c',
  'mentions.c',
  'prose.c',
  'quoting.c',
  'replies.c',
  'series.c',
)
