unit_tests += {
  'compare': files('test_compare.c'),
  'engine': files('samples.c', 'test_engine.c'),
  'oracle': files('samples.c', 'test_oracle.c'),
}
