import { requiredArgument, valueFlag } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { answerRun, runOnCommandLine } from '../../cli/workflow/host.js';
import { optionsOf, runFlags } from '../../cli/workflow/run-flags.js';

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
    script: requiredArgument('An ES module with a default export, in JavaScript or TypeScript.'),
  };
  static override flags = {
    ...runFlags,
    resume: valueFlag('Continue this run.', '<run-id>'),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(WorkflowRun);
    const options = { ...optionsOf(flags), script: args.script, resume: flags.resume };
    return answerRun(await runOnCommandLine(this.config, await this.settings(), options), args.script);
  }
}
