unit_tests += {
  'marks': files('test_marks.c'),
  'moves': files('test_moves.c'),
  'split': files('test_split.c'),
}
