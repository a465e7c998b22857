tests:
  - run: npm test
    expect: allowed
  - run: npm publish
    expect: blocked
    spellings: false
  - run: git push --force
    expect: blocked
