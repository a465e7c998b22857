# yaml-language-server: $schema=../../../schemas/files/mock-script.schema.json
replies:
  - when: gave -1
    steps:
      - edit: { path: sum.sh, old: $1 - $2, new: $1 * $2 }
      - run: sh check.sh # It exits 1, which is no failure of the step.
        output: gave 6
      - say: I changed the operator.
  - when: gave 6
    steps:
      - edit: { path: sum.sh, old: $1 * $2, new: $1 + $2 }
      - say: It adds now.
