core_sources += files(
  'blocks.c',
  'edits.c',
  'gaps.c',
  'repeats.c',
)
