embedded = files(
  'themes/any-background.ini',
  'themes/basic.ini',
  'themes/colorblind-dark.ini',
  'themes/colorblind-light.ini',
  'themes/dark.ini',
  'themes/light.ini',
)
subdir('languages')

foreach entry : ['twain-256color', 'twain-direct']
  embedded += custom_target(
    output: entry,
    input: 'twain.terminfo',
    command: [find_program('compile-terminfo.sh'), '@INPUT@', entry],
    capture: true,
  )
endforeach

core_sources += custom_target(
  output: 'assets.c',
  input: embedded,
  command: [find_program('embed.sh'), '@OUTPUT@', '@INPUT@'],
)

install_man('twain.1')
data = get_option('datadir')
install_data('completions/twain.bash', rename: 'twain', install_dir: data / 'bash-completion/completions')
install_data('completions/_twain', install_dir: data / 'zsh/site-functions')
install_data('completions/twain.fish', install_dir: data / 'fish/vendor_completions.d')
