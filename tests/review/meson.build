unit_tests += {
  'follow': files('test_follow.c'),
  'notes': files('test_notes.c'),
  'replay': files('test_replay.c'),
  'replies': files('test_replies.c'),
  'rounds': files('test_rounds.c'),
  'threads': files('test_threads.c'),
}
