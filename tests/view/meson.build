unit_tests += {'view': files('test_view.c')}
