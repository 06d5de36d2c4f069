core_sources += files(
  'guess.c',
  'language.c',
  'languages.c',
  'lexer.c',
  'lexicon.c',
  'match.c',
  'pattern.c',
  'tables.c',
)
