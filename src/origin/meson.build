core_sources += files(
  'ancestry.c',
  'compared.c',
  'file_notes.c',
  'file_patch.c',
  'file_text.c',
  'listed.c',
  'origin.c',
  'vouch.c',
)
