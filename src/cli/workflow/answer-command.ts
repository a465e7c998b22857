import { relative } from 'node:path';
import { Flags } from '@oclif/core';
import { findRoot } from '../../base/config/paths.js';
import { HarnError } from '../../base/errors/harn-error.js';
import { answerApprovals } from '../../workflow/approval/answer.js';
import { resumeCommand } from '../../workflow/resume/command.js';
import { findRunFolder } from '../../workflow/run-folder.js';
import { optionalArgument, RUN_ID, requiredArgument, valueFlag } from '../flags.js';
import { type Answer, HarnCommand } from '../harn-command.js';
import { printLines, warn } from '../output/output.js';
import { hideKeys } from '../plugins/load-registry.js';
import { renderAnswers, renderNextStep } from '../render/workflow/approvals.js';
import { renderRun } from '../render/workflow/report.js';
import { hasPerson } from './ask.js';
import { exitCodeOf, runOnCommandLine } from './host.js';

/** What `workflow approve` and `workflow reject` share. */
export abstract class AnswerCommand extends HarnCommand {
  static override args = {
    'run-id': requiredArgument(RUN_ID),
    approval: optionalArgument(
      'Its number or label. A number always means the text and the commit that were shown under it.',
    ),
  };
  static override flags = {
    note: valueFlag('A remark for the script and the proof.', '<text>'),
    all: Flags.boolean({ description: 'Give this answer to every approval that waits.' }),
    resume: Flags.boolean({ description: 'Then go on with the run, and exit with its code.' }),
  };

  protected abstract readonly approved: boolean;

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(AnswerCommand);
    const { env } = process;
    const root = findRoot(process.cwd(), env);
    const folder = findRunFolder(root, args['run-id']);
    const settings = flags.resume ? await this.settings() : undefined;
    // The adapters name the keys that a note must not carry into the journal and the proof.
    if (flags.note) await hideKeys(this.config);
    const decision = { approved: this.approved, note: flags.note || undefined };
    const report = await answerApprovals(folder, {
      root,
      env,
      ...decision,
      which: args.approval,
      all: flags.all,
      resume: flags.resume,
    });
    const script = report.script && relative(process.cwd(), report.script);
    if (!flags.json) await printLines([...renderAnswers(report), '']);
    report.warnings.forEach(warn);
    if (!settings) return { kind: 'workflow-answer', report, text: () => renderNextStep(report) };

    if (!script) {
      throw new HarnError('usage', `A program started ${folder.runId} with a script that is no file.`, {
        hint: 'The answer is recorded. Resume the run from that program.',
      });
    }
    const run = await runOnCommandLine(this.config, settings, { script, resume: folder.runId }).catch(
      (cause: unknown) => {
        if (!(cause instanceof HarnError)) throw cause;
        const next = `The answer is recorded. Go on with: ${resumeCommand(report, script)}`;
        throw new HarnError(cause.code, cause.message, {
          hint: `${cause.hint ?? ''}\n${next}`.trim(),
          cause,
        });
      },
    );
    return {
      kind: 'workflow-answer',
      report: { ...report, run },
      exitCode: exitCodeOf(run),
      text: () => renderRun(run, script, hasPerson()),
    };
  }
}
