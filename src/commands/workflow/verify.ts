import { basename, resolve } from 'node:path';
import { Args } from '@oclif/core';
import { findRoot, isFolder } from '../../base/config/paths.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { keyFlag, trustedKey } from '../../cli/trusted-key.js';
import { verifyRun } from '../../workflow/proof/verify.js';
import { findRunFolder, runFolderAt } from '../../workflow/run-folder.js';

export default class WorkflowVerify extends HarnCommand {
  static override summary = "Check that a run's proof and journal are whole and unedited.";
  static override description =
    'Exits 1 when they are not. A failed run has a valid proof too: the report says which status was sealed.';
  static override examples = [
    '<%= config.bin %> workflow verify 20260131-142501-9f3a1c',
    '<%= config.bin %> workflow verify ./downloaded-run --key ci-key.pub',
  ];
  static override args = {
    'run-id': Args.string({
      description: "A run's id, or a path to its folder with a / in it.",
      required: true,
    }),
  };
  static override flags = { key: keyFlag };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(WorkflowVerify);
    const run = args['run-id'];
    const byPath = run.includes('/') && isFolder(run);
    const folder = byPath
      ? runFolderAt(resolve(run), basename(resolve(run)))
      : findRunFolder(findRoot(process.cwd(), process.env), run);
    const report = await verifyRun(folder, await trustedKey(flags.key), byPath);
    return {
      kind: 'workflow-verification',
      report,
      ok: report.valid,
      text: async () => (await import('../../cli/render/workflow/proof.js')).renderVerification(report),
    };
  }
}
