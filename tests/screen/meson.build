foreach topic : [
  'paging',
  'moving',
  'layout',
  'limits',
  'formats',
  'files',
  'search',
  'outside',
  'settings',
  'notes',
  'progress',
  'durability',
  'terminals',
  'faults',
  'monkey',
]
  unit_tests += {'screen-' + topic: files('test_@0@.c'.format(topic))}
endforeach
