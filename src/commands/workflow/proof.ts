import { findRoot } from '../../base/config/paths.js';
import { readKey } from '../../base/store/key.js';
import { runIdArgument } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { warn } from '../../cli/output/output.js';
import { readProof } from '../../workflow/proof/proof.js';
import { findRunFolder } from '../../workflow/run-folder.js';

export default class WorkflowProof extends HarnCommand {
  static override summary = "Print a run's proof.";
  static override description =
    'The proof holds what harn observed, and no prompt or reply. To check it, use: harn workflow verify';
  static override examples = [
    '<%= config.bin %> workflow proof 20260131-142501-9f3a1c',
    '<%= config.bin %> workflow proof 20260131-142501-9f3a1c --json',
  ];
  static override args = { 'run-id': runIdArgument };

  protected async answer(): Promise<Answer> {
    const { args } = await this.parse(WorkflowProof);
    const folder = findRunFolder(findRoot(process.cwd(), process.env), args['run-id']);
    const { proof, seal } = await readProof(folder, await readKey(process.env));
    if (seal === 'tampered') warn('This proof was edited after it was sealed.');
    if (seal === 'foreign_key')
      warn("This proof was not sealed with this host's key, and has not been checked.");
    return {
      kind: 'workflow-proof',
      report: proof,
      ok: seal !== 'tampered',
      text: async () => (await import('../../cli/render/workflow/proof.js')).renderProof(proof),
    };
  }
}
