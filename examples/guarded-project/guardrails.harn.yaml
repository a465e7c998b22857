# harn derives a test from each rule and hook. This one says what the team relies on, however it is guarded.
tests:
  - run: npm publish
    expect: blocked
    spellings: false
