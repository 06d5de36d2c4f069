unit_tests += {
  'parser': files('describe.c', 'test_parser.c'),
  'document': files('test_document.c'),
  'damaged': files('describe.c', 'test_damaged.c'),
  'margins': files('describe.c', 'test_margins.c'),
  'colours': files('describe.c', 'test_colours.c'),
  'mail': files('test_mail.c'),
}
