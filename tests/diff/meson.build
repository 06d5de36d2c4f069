unit_tests += {
  'compare': files('test_compare.c'),
  'engine': files('test_engine.c'),
  'oracle': files('test_oracle.c'),
}
