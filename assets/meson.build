embedded = files('themes/dark.ini')
subdir('languages')

core_sources += custom_target(
  output: 'assets.c',
  input: embedded,
  command: [find_program('embed.sh'), '@OUTPUT@', '@INPUT@'],
)
