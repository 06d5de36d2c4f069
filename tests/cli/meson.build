unit_tests += {
  'formats': files('test_formats.c'),
  'command-line': files('test_command_line.c'),
  'decoder': files('test_decoder.c'),
  'themes': files('test_themes.c'),
  'manual': files('test_manual.c'),
}
