import { Flags } from '@oclif/core';
import { findRoot } from '../../base/config/paths.js';
import { toJson } from '../../base/text/plain.js';
import { optionalArgument, runIdArgument } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { type Line, paint } from '../../cli/output/lines.js';
import { note, print } from '../../cli/output/output.js';
import {
  createFullView,
  renderAgentLogs,
  renderBriefly,
  renderFollowEnd,
} from '../../cli/render/workflow/logs.js';
import { followLogs, type LogNews } from '../../workflow/logs/follow.js';
import {
  agentsNamed,
  readAgentLogs,
  requireAgents,
  requireModestLogs,
  withoutEntries,
} from '../../workflow/logs/read.js';
import type { AgentLogs } from '../../workflow/logs/schemas.js';
import { inspectRun } from '../../workflow/report.js';
import { findRunFolder, type RunFolder } from '../../workflow/run-folder.js';

export default class WorkflowLogs extends HarnCommand {
  static override summary = "Print what a run's agents were asked, said and did.";
  static override description =
    'Every attempt has a log of its prompt, messages, tool calls, denials and notices. A very long log keeps its start and its end, and says what it left out. Exits 1 when a log was changed or is missing.';
  static override examples = [
    '<%= config.bin %> workflow logs 20260131-142501-9f3a1c 3',
    '<%= config.bin %> workflow logs 20260131-142501-9f3a1c --follow',
  ];
  static override args = {
    'run-id': runIdArgument,
    agent: optionalArgument('A number or a label. Default: every agent.'),
  };
  static override flags = {
    follow: Flags.boolean({
      char: 'f',
      description:
        'Go on printing until the run ends. Without an agent, each entry is one line. With --json, prints JSON Lines.',
    }),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(WorkflowLogs);
    const folder = findRunFolder(findRoot(process.cwd(), process.env), args['run-id']);
    if (flags.follow) await follow(folder, args.agent, flags.json);

    const { state, status } = await inspectRun(folder);
    const chosen = requireAgents(folder, state, args.agent);
    const whole = flags.json && !flags.follow;
    if (whole) requireModestLogs(folder, chosen);
    const agents: AgentLogs[] = [];
    for (const agent of chosen) {
      // Text is printed agent by agent, so that the logs of a large run are never all in memory.
      const logs = await readAgentLogs(folder, agent);
      const gap = agents.length > 0 ? [''] : [];
      if (!flags.json && !flags.follow && !(await show([...gap, ...renderAgentLogs(logs)]))) break;
      agents.push(whole ? logs : withoutEntries(logs));
    }
    const report = { runId: folder.runId, status, agents };
    return {
      kind: 'workflow-logs',
      report,
      ok: !agents.some(({ attempts }) => attempts.some(({ log }) => log === 'changed' || log === 'missing')),
      text() {
        if (flags.follow) return renderFollowEnd(report, args.agent === undefined);
        return chosen.length === 0 ? [`The run ${folder.runId} has called no agent.`] : [];
      },
    };
  }
}

/** Resolves to false once the reader has gone. */
const show = (lines: Line[]): Promise<boolean> => print(paint(lines, process.stdout));

async function follow(folder: RunFolder, agent: string | undefined, json?: boolean): Promise<void> {
  if (agent !== undefined) {
    // The agent may be yet to come, but its name may as well be mistyped.
    const { state, status } = await inspectRun(folder);
    if (status === 'running' && agentsNamed(state, agent).length === 0)
      note(`The run has no agent "${agent}" yet. Waiting for one.`);
  }
  const render = agent === undefined ? renderBriefly : createFullView();
  for await (const news of followLogs(folder, agent)) {
    if (!(await (json ? print(jsonLines(news)) : show(render(news))))) return;
  }
}

function jsonLines({ agent: { call }, attempt, entries }: LogNews): string {
  const head = { schemaVersion: 1, kind: 'workflow-log-entry', call, attempt };
  return entries.map((entry) => `${toJson({ ...head, entry })}\n`).join('');
}
