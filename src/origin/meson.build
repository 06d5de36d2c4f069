core_sources += files(
  'compared.c',
  'file_notes.c',
  'file_patch.c',
  'file_text.c',
  'origin.c',
  'vouch.c',
)
