core_sources += files(
  'colour.c',
  'commit.c',
  'document.c',
  'header.c',
  'margin.c',
  'names.c',
  'outline.c',
  'parse.c',
  'parser.c',
  'reader.c',
  'word_diff.c',
)
