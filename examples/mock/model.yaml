# yaml-language-server: $schema=../../schemas/files/mock-script.schema.json
replies:
  - when: Review
    steps:
      - run: git diff
      - write: { path: NOTES.md, content: looks fine }
      - say: LGTM
  - when: verdict
    steps:
      - error: 429 # The CLI tries again, and gets the next step.
      - json: { pass: true }
