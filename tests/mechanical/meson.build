unit_tests += {
  'mechanical': files('test_kinds.c'),
  'reading-properties': files('test_properties.c'),
}
