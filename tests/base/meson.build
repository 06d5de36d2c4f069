unit_tests += {'text': files('test_text.c')}
