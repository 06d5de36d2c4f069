core_sources += files(
  'answers.c',
  'envelope.c',
  'lookup.c',
  'mentions.c',
  'phrases.c',
  'prose.c',
  'quoting.c',
  'replies.c',
  'series.c',
)
