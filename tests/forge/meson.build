foreach name, class : {'github': 'OnGitHub', 'gitlab': 'OnGitLab', 'gitea': 'OnGitea'}
  test(
    name,
    find_program('python3'),
    args: ['-B', files('test_forges.py'), class],
    env: twain_on_path,
    depends: twain,
    suite: 'spawning',
    priority: 1,
    timeout: 900,
  )
endforeach
