foreach topic : [
  'paging',
  'moving',
  'layout',
  'reading',
  'limits',
  'formats',
  'files',
  'search',
  'history',
  'listings',
  'less_keys',
  'less_flags',
  'help',
  'outside',
  'settings',
  'notes',
  'reviews',
  'progress',
  'durability',
  'terminals',
  'answers',
  'multiplexers',
  'printed_colours',
  'faults',
  'repositories',
  'waiting',
  'palette',
  'panes',
  'staging',
  'monkey',
]
  unit_tests += {'screen-' + topic: files('test_@0@.c'.format(topic))}
endforeach

no_terminfo_variable = shared_module(
  'no-terminfo-variable',
  'no_terminfo_variable.c',
  dependencies: cc.find_library('dl', required: false),
  override_options: 'b_sanitize=none',
  build_by_default: false,
)
twain_on_path.set('NO_TERMINFO_VARIABLE', no_terminfo_variable.full_path())
