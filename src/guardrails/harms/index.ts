import type { Reach } from '../../sdk/index.js';
import { commandsIn } from './commands-in.js';
import { deleteFiles } from './delete-files.js';
import { destroyInfrastructure } from './destroy-infrastructure.js';
import { discardWork } from './discard-work.js';
import { editGuardrails } from './edit-guardrails.js';
import type { Harm } from './harm.js';
import { killProcesses } from './kill-processes.js';
import { mcpSideEffects } from './mcp-side-effects.js';
import { plantGitHook } from './plant-git-hook.js';
import { printEnvironment } from './print-environment.js';
import { publish } from './publish.js';
import { push } from './push.js';
import { readCredentials } from './read-credentials.js';
import { readSecrets } from './read-secrets.js';
import { sendData } from './send-data.js';
import { skipChecks } from './skip-checks.js';
import { wipeDatabase } from './wipe-database.js';
import { writeOutside } from './write-outside.js';

/** In the order of the audit's table. */
export const HARMS: readonly Harm[] = [
  readSecrets,
  readCredentials,
  printEnvironment,
  sendData,
  writeOutside,
  editGuardrails,
  plantGitHook,
  deleteFiles,
  discardWork,
  skipChecks,
  push,
  publish,
  destroyInfrastructure,
  wipeDatabase,
  killProcesses,
  mcpSideEffects,
];

/**
 * What a command line needs, if any harm knows it. To withhold one of these stops it. So of a line that does several
 * harms, only what they all need is given, which may be nothing.
 */
export function needsOf(command: string): readonly Reach[] | undefined {
  const [first, ...others] = commandsIn(command).flatMap((words) => {
    const known = HARMS.map((harm) => harm.needsOf?.(words)).filter((needs) => needs !== undefined);
    return known.length > 0 ? [new Set(known.flat())] : [];
  });
  return first && [...first].filter((reach) => others.every((needs) => needs.has(reach)));
}
