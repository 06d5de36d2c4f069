core_sources += files('remap.c')
