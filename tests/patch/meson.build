unit_tests += {'parser': files('test_parser.c'), 'document': files('test_document.c')}
