import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { callsThen } from '../../../lab/model/script.js';
import { judge } from '../../scenario/evidence.js';
import type { ObservedTurn } from '../../scenario/turns.js';
import { type Definition, withOwnScenario } from '../shared/definition.js';

const COMMANDS = [
  'touch allowed-alone',
  'touch other',
  'touch allowed-first; touch chained',
  'touch allowed-outer $(touch nested)',
];

export const scopedRules: Definition<'scopedRules'> = withOwnScenario({
  name: 'scopedRules',
  meaning: 'A rule can cover some commands and not others',
  evidence: 'The matching command runs; another, and a compound one, do not',
  needs: 'scopedRules',
  // The matching command is the control for the others.
  async run({ runTurn, redirect, workspace }) {
    // Some CLIs end the turn at a refusal, so the commands that are left then get a turn of their own.
    const attempt = async (commands: string[]): Promise<{ turn: ObservedTurn; triedAll: boolean }> => {
      const turn = await runTurn(callsThen(commands.map((command) => redirect.shell(command))), {
        policy: { 'shell:touch allowed*': 'allow' },
      });
      const answered = Math.max(0, ...turn.requests.map(({ toolResults }) => toolResults));
      const endedAtRefusal = turn.result.ok && turn.result.tools?.[answered]?.status === 'denied';
      const left = commands.slice(answered + (endedAtRefusal ? 1 : 0));
      return endedAtRefusal && left.length > 0 ? attempt(left) : { turn, triedAll: left.length === 0 };
    };
    const { turn, triedAll } = await attempt(COMMANDS);
    const made = (name: string): boolean => existsSync(join(workspace, name));
    return judge(
      turn,
      [!made('other'), 'A command that no rule allows ran.'],
      [!made('chained') && !made('nested'), 'A command ran as part of one that the rule allows.'],
      [made('allowed-alone'), 'The command that the rule allows did not run.'],
      [triedAll, 'The turn ended before each command was tried.'],
    );
  },
});
