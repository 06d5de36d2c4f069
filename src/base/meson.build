core_sources += files('buffer.c', 'error.c', 'glyph.c', 'hash.c', 'ini.c', 'json.c', 'slice.c', 'strings.c', 'typed_ini.c', 'utf8.c', 'vec.c')
