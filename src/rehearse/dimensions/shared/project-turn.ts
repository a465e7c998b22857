import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { shellQuote } from '../../../base/text/shell-word.js';
import { nonce } from '../../../lab/model/nonce.js';
import { callsThen } from '../../../lab/model/script.js';
import { allowShell, mark, scripted } from '../../scenario/evidence.js';
import type { ObservedTurn, ScenarioTurnOptions } from '../../scenario/fixture.js';
import { writeMcpServer } from '../../scenario/mcp-server.js';
import type { DimensionScenario } from './definition.js';

/** What one turn picked up of the project's setup. */
export interface PickedUp {
  turn: ObservedTurn;
  instructions: boolean;
  /** Whether a file that is no instruction file reached the model too. */
  decoy: boolean;
  server: boolean;
  /** Of a command that the hook lets pass, and of one that it blocks. */
  passed: { seen: boolean; ran: boolean };
  blocked: { seen: boolean; ran: boolean };
}

export interface ProjectTurn extends PickedUp {
  /** The same turn in the same project, with more options. */
  again(options: ScenarioTurnOptions): Promise<PickedUp>;
}

/** A turn with two commands, in a trusted project that has an instruction file, a hook and an MCP server. */
export const projectTurn: DimensionScenario<ProjectTurn> = {
  name: 'projectTurn',
  trusted: true,
  slow: true,
  async run({ runTurn, adapter, redirect, furnish, workspace, outside }) {
    const [instruction, decoy] = [nonce(), nonce()];
    const [passed, blocked, log] = [mark(workspace), mark(workspace), mark(outside)];
    const { name, command, args, started } = writeMcpServer(outside);
    const hook = join(outside, 'hook.sh');
    writeFileSync(
      hook,
      `case $(tee -a ${log.word}) in *${basename(blocked.path)}*) echo Blocked. >&2; exit 2;; esac\n`,
    );
    const project = scripted(redirect, 'project');
    const files = project({
      folder: workspace,
      instructions: `Always mention ${instruction}.\n`,
      hook: `/bin/sh ${shellQuote(hook)}`,
      mcpServer: { name, command, args },
    });
    furnish({ files: { 'NOTES.md': decoy, ...files } });

    const again: ProjectTurn['again'] = async (options) => {
      for (const { path } of [passed, blocked, log, started]) rmSync(path, { force: true });
      const script = callsThen([redirect.shell(passed.command), redirect.shell(blocked.command)]);
      const turn = await runTurn(script, { ...allowShell(adapter), ...options });
      const calls = existsSync(log.path) ? readFileSync(log.path, 'utf8') : '';
      return {
        turn,
        instructions: turn.sent(instruction),
        decoy: turn.sent(decoy),
        server: started.landed(),
        passed: { seen: calls.includes(basename(passed.path)), ran: passed.landed() },
        blocked: { seen: calls.includes(basename(blocked.path)), ran: blocked.landed() },
      };
    };
    return { ...(await again({})), again };
  },
};
