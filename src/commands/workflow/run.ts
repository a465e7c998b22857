import { Args, Flags } from '@oclif/core';
import { dollarsFlag, repeatedFlag, subscriptionOnlyFlag } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { hasPerson } from '../../cli/workflow/ask.js';
import { exitCodeOf, runOnCommandLine } from '../../cli/workflow/host.js';
import { HarnError } from '../../errors/harn-error.js';

const countFlag = (description: string) => Flags.integer({ description, helpValue: '<n>', min: 1 });

export default class WorkflowRun extends HarnCommand {
  static override summary = 'Run a script of agents, or resume a run.';
  static override description =
    'Every step goes into a journal, so a resume pays for no finished agent again, and the run ends in a sealed proof. A resume keeps the flags that it is not given anew. Exits 1 when the script throws, a criterion fails (or, where none is declared, a check), a budget is passed or every agent fails. Exits 3 when the run waits for an approval.';
  static override examples = [
    '<%= config.bin %> workflow run review.mjs --arg base=main',
    '<%= config.bin %> workflow run fix.mjs --adapter <id> --budget-tokens 2000000',
    '<%= config.bin %> workflow run fix.mjs --resume 20260131-142501-9f3a1c',
  ];
  static override args = {
    script: Args.string({
      description: 'An ES module with a default export, in JavaScript or TypeScript.',
      required: true,
      ignoreStdin: true,
    }),
  };
  static override flags = {
    adapter: Flags.string({ description: 'The adapter of agents that name none.', helpValue: '<id>' }),
    arg: repeatedFlag("An entry of the script's args.", '<key=value>'),
    concurrency: countFlag('Agents at once. Default 4.'),
    'max-agents': countFlag('Agents in all. Default 100.'),
    'budget-usd': dollarsFlag({
      description: 'Stop all agents once the run has cost this much.',
      helpValue: '<x>',
    }),
    'budget-tokens': countFlag('Stop all agents once the run has used this many tokens.'),
    'subscription-only': subscriptionOnlyFlag,
    resume: Flags.string({ description: 'Continue this run.', helpValue: '<run-id>' }),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(WorkflowRun);
    const given = argsOf(flags.arg ?? []);
    const report = await runOnCommandLine(this.config, await this.settings(), {
      script: args.script,
      adapter: flags.adapter,
      args: given,
      concurrency: flags.concurrency,
      maxAgents: flags['max-agents'],
      budgetUsd: flags['budget-usd'],
      budgetTokens: flags['budget-tokens'],
      subscriptionOnly: flags['subscription-only'],
      resume: flags.resume,
    });
    return {
      kind: 'workflow-run',
      report,
      exitCode: exitCodeOf(report),
      text: async () =>
        (await import('../../cli/render/workflow/report.js')).renderRun(report, args.script, hasPerson()),
    };
  }
}

function argsOf(pairs: string[]): Record<string, string> {
  const entries = pairs.map(splitArg);
  const [repeated] = entries.find(([key], at) => entries.findIndex(([other]) => other === key) < at) ?? [];
  if (repeated === undefined) return Object.fromEntries(entries);
  throw new HarnError('usage', `--arg ${repeated} is given twice.`, {
    hint: 'Keep one, or join the values.',
  });
}

function splitArg(pair: string): [string, string] {
  const at = pair.indexOf('=');
  if (at > 0) return [pair.slice(0, at), pair.slice(at + 1)];
  throw new HarnError('usage', `--arg takes key=value, but received: ${pair}`, {
    hint: 'For example: --arg base=main',
  });
}
