core_sources += files(
  'blanks.c',
  'blocks.c',
  'edits.c',
  'repeats.c',
)
