unit_tests += {
  'follow': files('test_follow.c'),
  'notes': files('test_notes.c'),
}
