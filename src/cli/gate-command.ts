import type { Interfaces } from '@oclif/core';
import { findRoot } from '../base/config/paths.js';
import type { GateOptions } from '../gate/gate.js';
import type { GateReport } from '../gate/schemas.js';
import { builtInAdapters } from '../public/adapters.js';
import { keepKeysSecret } from '../turn/billing.js';
import { repeatedFlag, timeoutFlag, valueFlag } from './flags.js';
import type { Answer } from './harn-command.js';
import { isInteractive } from './output/lines.js';
import { warn } from './output/output.js';
import { claimSignal } from './signals.js';

export const checkTimeoutFlag: Interfaces.OptionFlag<number | undefined> = timeoutFlag(
  'End a check after this long. Default: 30 minutes.',
);

export const baseFlag: Interfaces.OptionFlag<string | undefined> = valueFlag(
  'Read the Commands table from this commit. Default: the merge base with the default branch.',
  '<rev>',
);

export const slotFlag: Interfaces.OptionFlag<string[] | undefined> = repeatedFlag(
  'Also require this row of the table.',
  '<name>',
);

/** Gives a run of the gate this process's folder, environment and signals, and shows which check is running. */
export async function withProgress<Report>(work: (options: GateOptions) => Promise<Report>): Promise<Report> {
  const [cwd, env, signal] = [process.cwd(), process.env, claimSignal()];
  // The gate runs no plugin's code, so it knows the built-in adapters' variables alone.
  keepKeysSecret(
    builtInAdapters.map(({ profile }) => profile),
    env,
  );
  const options = { cwd, env, signal, root: findRoot(cwd, env) };
  if (!isInteractive(process.stderr)) return work(options);
  const [{ watchWork }, { labelOf }] = await Promise.all([
    import('./render/progress.js'),
    import('../gate/run/run-check.js'),
  ]);
  const { onStep, stop } = watchWork();
  onStep('', 'Making a clean checkout');
  const onCheck: GateOptions['onCheck'] = (check) =>
    onStep('', `Running ${labelOf(check)}: ${check.command}`);
  return work({ ...options, onCheck }).finally(stop);
}

export function gateAnswer(report: GateReport): Answer {
  report.warnings.forEach(warn);
  const text: Answer['text'] = async () => (await import('./render/gate/report.js')).renderGate(report);
  return { kind: 'gate', report, ok: report.passed, text };
}
