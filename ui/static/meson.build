# One self-contained binary, for Linux with glibc. `./dev static` builds it with -Dprefer_static.
foreach name : ['C.UTF-8', 'C.utf8']
  ctype = '/usr/lib/locale' / name / 'LC_CTYPE'
  if import('fs').exists(ctype)
    executable(
      'twain',
      'locale.c',
      objects: twain.extract_all_objects(recursive: false),
      c_args: [strict, '-DCTYPE_FILE="@0@"'.format(ctype)],
      link_args: ['-static', '-s', '-Wl,--wrap=__open_nocancel'],
      dependencies: ui,
      build_by_default: false,
    )
    break
  endif
endforeach
