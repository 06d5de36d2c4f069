unit_tests += {
  'parser': files('test_parser.c'),
  'document': files('test_document.c'),
  'damaged': files('test_damaged.c'),
  'margins': files('test_margins.c'),
  'colours': files('test_colours.c'),
  'mail': files('test_mail.c'),
}
