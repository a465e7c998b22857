import { findRoot } from '../../base/config/paths.js';
import { runIdArgument } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { formatFlag, type Views, writeReport } from '../../cli/report/formats.js';
import { readLogsWithin } from '../../workflow/logs/read.js';
import { inspectRun, scriptPathOf, showRun } from '../../workflow/report.js';
import { findRunFolder } from '../../workflow/run-folder.js';

/** More would make a page that a browser is slow to open. */
const PAGE_LOG_BYTES = 16 * 1024 * 1024;

export default class WorkflowShow extends HarnCommand {
  static override summary = "Show a run's agents, evidence and result.";
  static override description =
    'Reads the journal, so it also works while the run goes on, and after a crash. Markdown suits a pull request. HTML is one file with a timeline and the logs, so it holds prompts and the output of tools.';
  static override examples = [
    '<%= config.bin %> workflow show 20260131-142501-9f3a1c',
    '<%= config.bin %> workflow show 20260131-142501-9f3a1c --format html > run.html',
  ];
  static override args = { 'run-id': runIdArgument };
  static override flags = {
    format: formatFlag('markdown', 'html'),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(WorkflowShow);
    const root = findRoot(process.cwd(), process.env);
    const folder = findRunFolder(root, args['run-id']);
    const inspection = await inspectRun(folder);
    const run = await showRun(folder, inspection);
    const views: Views = {
      text: async () =>
        (await import('../../cli/render/workflow/report.js')).renderShown(
          run,
          scriptPathOf(root, inspection.state),
        ),
      async document(isPage) {
        const { runDocument } = await import('../../cli/render/workflow/document.js');
        if (!isPage) return runDocument(run);
        const { timeline } = await import('../../cli/render/workflow/html/timeline.js');
        const logs = await readLogsWithin(folder, inspection.state, PAGE_LOG_BYTES);
        return runDocument(run, timeline(run, inspection, logs));
      },
    };
    return { kind: 'workflow-show', report: run, text: () => writeReport(flags.format, views) };
  }
}
