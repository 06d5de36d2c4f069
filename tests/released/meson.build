foreach topic : ['options', 'keys', 'records', 'migration', 'notes']
  unit_tests += {'released-' + topic: files('test_@0@.c'.format(topic))}
endforeach

# This one sees only the public header and the shared library.
test(
  'released-library',
  executable(
    'test-released-library',
    'test_library.c',
    include_directories: core_includes,
    link_with: libtwain,
    dependencies: [cmocka, cc.find_library('dl', required: false)],
    build_by_default: false,
  ),
)
