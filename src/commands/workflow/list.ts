import { findRoot } from '../../base/config/paths.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { listRuns } from '../../workflow/list.js';

export default class WorkflowList extends HarnCommand {
  static override summary = 'List runs, newest first.';
  static override description =
    'A run is "waiting" until its approval is answered and it is resumed. It is "abandoned" when its process died. It can be resumed like any other.';
  static override examples = ['<%= config.bin %> workflow list', '<%= config.bin %> workflow list --json'];

  protected async answer(): Promise<Answer> {
    await this.parse(WorkflowList);
    const runs = await listRuns(findRoot(process.cwd(), process.env));
    return {
      kind: 'workflow-list',
      report: { runs },
      text: async () => (await import('../../cli/render/workflow/report.js')).renderList(runs),
    };
  }
}
