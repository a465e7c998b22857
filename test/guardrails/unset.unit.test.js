import { expect } from 'chai';
import { unsetVariableOf } from '../../src/guardrails/judge/hooks/unset.ts';

describe('a hook that takes its call from a variable', () => {
  const runs = [{ variables: "export HOME='/home'\nexport AGENT_TOOL_NAME='Bash'\n" }];
  const CASES = {
    'echo "$TOOL_ARGS" | grep -q publish': 'TOOL_ARGS',
    'prettier --write $AGENT_FILE_PATHS': 'AGENT_FILE_PATHS',
    "python3 -c \"import os; os.environ.get('AGENT_TOOL_INPUT', '')\"": 'AGENT_TOOL_INPUT',
    'const call = process.env.TOOL_INPUT;': 'TOOL_INPUT',
    'echo "$AGENT_TOOL_NAME"': undefined,
    'TOOL_INPUT=$(jq .tool_input); echo "$TOOL_INPUT"': undefined,
    'call=$TOOL_INPUT; [ -n "$call" ] || call=$(cat)': undefined,
    'echo "$HOME" "$OTHER"': undefined,
  };
  for (const [source, name] of Object.entries(CASES))
    it(`${name ? 'is dead' : 'is sound'}: ${source}`, () =>
      expect(unsetVariableOf(source, runs)).to.equal(name));
});
