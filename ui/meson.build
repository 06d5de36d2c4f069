ui_sources = files(
  'app/actions.c',
  'app/app.c',
  'app/bars.c',
  'app/draw.c',
  'app/events.c',
  'app/goal.c',
  'app/keymap.c',
  'app/lists.c',
  'app/loop.c',
  'app/prompt.c',
  'cli/config.c',
  'cli/note_commands.c',
  'cli/options.c',
  'cli/pager.c',
  'cli/report.c',
  'filter/color_only.c',
  'filter/print.c',
  'filter/records.c',
  'filter/stream.c',
  'panes/copying.c',
  'panes/editor.c',
  'panes/expanding.c',
  'panes/finding.c',
  'panes/help.c',
  'panes/note_list.c',
  'panes/reload.c',
  'panes/reviewing.c',
  'panes/searching.c',
  'source/feed.c',
  'source/input.c',
  'source/session.c',
  'source/watch.c',
  'term/ansi.c',
  'term/decoder.c',
  'term/key.c',
  'term/screen.c',
  'term/signals.c',
  'term/theme.c',
  'term/tty.c',
)

curses = dependency('ncursesw')
ui_library = static_library('twain-ui', ui_sources, c_args: strict, dependencies: [core, curses])
ui = declare_dependency(
  link_with: ui_library,
  include_directories: include_directories('.'),
  dependencies: [core, curses],
)

twain = executable(
  'twain',
  'cli/main.c',
  c_args: strict + ['-DTWAIN_VERSION="@0@"'.format(meson.project_version())],
  # Linking everything makes two functions of one name an error, not a silent choice.
  link_whole: [core_library, ui_library],
  dependencies: ui,
  install: true,
)
