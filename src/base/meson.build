core_sources += files('buffer.c', 'error.c', 'glyph.c', 'ini.c', 'json.c', 'slice.c', 'utf8.c', 'vec.c')
