ui_sources = files(
  'actions.c',
  'ansi.c',
  'app.c',
  'bars.c',
  'color_only.c',
  'config.c',
  'copying.c',
  'decoder.c',
  'draw.c',
  'editor.c',
  'events.c',
  'expanding.c',
  'feed.c',
  'finding.c',
  'goal.c',
  'help.c',
  'input.c',
  'key.c',
  'keymap.c',
  'lists.c',
  'loop.c',
  'note_commands.c',
  'note_list.c',
  'options.c',
  'pager.c',
  'print.c',
  'prompt.c',
  'records.c',
  'reload.c',
  'report.c',
  'reviewing.c',
  'screen.c',
  'searching.c',
  'session.c',
  'signals.c',
  'stream.c',
  'theme.c',
  'tty.c',
  'watch.c',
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
  'main.c',
  c_args: strict + ['-DTWAIN_VERSION="@0@"'.format(meson.project_version())],
  # Linking everything makes two functions of one name an error, not a silent choice.
  link_whole: [core_library, ui_library],
  dependencies: ui,
  install: true,
)
