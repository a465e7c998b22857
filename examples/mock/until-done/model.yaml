# yaml-language-server: $schema=../../../schemas/files/mock-script.schema.json
replies:
  - when: next task
    times: 2
    steps:
      - run: echo one more task >> progress.txt
      - say: There is more to do.
  - when: next task
    steps:
      - read: progress.txt
        output: one more task
      - say: DONE
