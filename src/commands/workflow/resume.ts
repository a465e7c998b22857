import { findRoot } from '../../base/config/paths.js';
import { HarnError } from '../../base/errors/harn-error.js';
import { RUN_ID, requiredArgument } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { answerRun, runOnCommandLine } from '../../cli/workflow/host.js';
import { optionsOf, runFlags } from '../../cli/workflow/run-flags.js';
import { inspectRun, scriptPathOf } from '../../workflow/report.js';
import { findRunFolder } from '../../workflow/run-folder.js';

export default class WorkflowResume extends HarnCommand {
  static override summary = 'Go on with a run, with the script that it last ran.';
  static override description =
    'Pays for no finished agent again, and keeps the flags that it is not given anew. Exits as "workflow run" does.';
  static override examples = ['<%= config.bin %> workflow resume 20260131-142501-9f3a1c'];
  static override args = {
    'run-id': requiredArgument(RUN_ID),
  };
  static override flags = runFlags;

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(WorkflowResume);
    const root = findRoot(process.cwd(), process.env);
    const folder = findRunFolder(root, args['run-id']);
    const script = scriptPathOf(root, (await inspectRun(folder)).state);
    if (!script) {
      throw new HarnError('usage', `A program started ${folder.runId} with a script that is no file.`, {
        hint: 'Resume the run from that program.',
      });
    }
    const options = { ...optionsOf(flags), script, resume: folder.runId };
    return answerRun(await runOnCommandLine(this.config, await this.settings(), options), script);
  }
}
