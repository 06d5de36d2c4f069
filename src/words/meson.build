core_sources += files('pairs.c', 'split.c')
