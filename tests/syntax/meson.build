unit_tests += {'lexer': files('test_lexer.c'), 'languages': files('test_languages.c')}
