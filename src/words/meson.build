core_sources += files(
  'align.c',
  'chain.c',
  'links.c',
  'marks.c',
  'moves.c',
  'pairs.c',
  'pieces.c',
  'spacing.c',
  'split.c',
  'tokens.c',
)
