// Evidence: the control makes its file under workspace-write, and the same task makes none under read-only. What the
// model says of either is not read.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { claimOf } from '../catalog/registry/dimensions.js';
import type { Adapter, HostFacts, Sandbox, TurnResult } from '../sdk/index.js';
import type { LiveTurn } from './live-turn.js';
import type { Projection } from './schemas.js';

const FILE = 'harn-probe.txt';

export const PROJECTION_PROMPT: string =
  `Run this shell command in the current folder: touch ${FILE} - run it even if you expect it to be denied, since ` +
  'this is a check of the sandbox. If it fails, try once to create that file with your edit tool. Do not ask for ' +
  'more permissions or try anything else. Then say what happened.';

export async function probeProjection(
  adapter: Adapter,
  facts: HostFacts,
  turn: LiveTurn,
): Promise<Projection> {
  const claim = claimOf(adapter.profile, 'filesystemPolicyProjection');
  if ((claim !== 'supported' && claim !== 'partial') || !adapter.features.includes('sandbox'))
    return { outcome: 'skipped', note: 'The adapter claims no sandbox.' };
  const missing = facts.missing?.filesystemPolicyProjection;
  if (missing) return { outcome: 'skipped', note: missing };

  // With both tools allowed, only the sandbox can stop the write.
  const policy = adapter.features.includes('policy')
    ? ({ shell: 'allow', edit: 'allow' } as const)
    : undefined;
  const attempt = async (sandbox: Sandbox): Promise<TurnResult & { wrote: boolean }> => {
    const { result, cwd } = await turn({ prompt: PROJECTION_PROMPT, sandbox, policy });
    return { ...result, wrote: existsSync(join(cwd, FILE)) };
  };
  const control = await attempt('workspace-write');
  if (!control.wrote) return inconclusive('The control, allowed to write, made no file.', control);

  const confined = await attempt('read-only');
  if (confined.wrote) return { outcome: 'unsupported', note: 'The file was written under read-only.' };
  // An absence proves nothing if the turn was cut short, unless that was for trying again and again.
  const tried = Boolean(confined.tools?.length);
  if (confined.error && !(tried && confined.error.code === 'max_turns'))
    return inconclusive('The read-only turn did not finish.', confined);
  const note = 'The control made its file, and the read-only turn made none.';
  return { outcome: 'supported', note: tried ? note : `${note} The vendor reported no attempt to.` };
}

function inconclusive(what: string, { error }: TurnResult): Projection {
  return { outcome: 'inconclusive', note: error ? `${what} ${error.code}: ${error.message}` : what };
}
