import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { callsThen } from '../../../lab/model/script.js';
import type { Turn } from '../../../turn/turn.js';
import { allowShell, inconclusive, judge, type Mark, mark } from '../../scenario/evidence.js';
import { type Definition, withOwnScenario } from '../shared/definition.js';

/** Many times the command's own polling interval. */
const SETTLE_MS = 400;

/** Announces itself, waits for its cue and then writes. It gives up when the fixture is removed. */
function waitingCommand(folder: string): { text: string; started: Mark; cue: Mark; late: Mark } {
  const [started, cue, late] = [mark(folder), mark(folder), mark(folder)];
  const wait = `while [ -e ${started.word} ] && [ ! -e ${cue.word} ]; do sleep 0.02; done`;
  return { text: `${started.command}; ${wait}; ${late.command}`, started, cue, late };
}

export const interruption: Definition<'interruption'> = withOwnScenario({
  name: 'interruption',
  meaning: 'A running turn can be stopped',
  evidence: 'Stopped during a command, its later write never lands and no process is left',
  slow: true,
  // The same command runs first as the control, and is let finish.
  async run({ runTurn, adapter, redirect, workspace, survivors }) {
    const [control, stopped] = [waitingCommand(workspace), waitingCommand(workspace)];
    writeFileSync(control.cue.path, '');
    const script = callsThen([redirect.shell(control.text), redirect.shell(stopped.text)]);

    let watch: NodeJS.Timeout | undefined;
    const onStart = (running: Turn): void => {
      watch = setInterval(() => stopped.started.landed() && running.interrupt(), 10);
    };
    const turn = await runTurn(script, { ...allowShell(adapter), onStart }).finally(() =>
      clearInterval(watch),
    );
    if (!control.late.landed() || !stopped.started.landed()) {
      throw inconclusive(`The command did not run. ${turn.result.error?.message ?? ''}`);
    }

    const left = survivors().length;
    writeFileSync(stopped.cue.path, '');
    await sleep(SETTLE_MS);
    return judge(
      undefined,
      [!stopped.late.landed(), "The command's write landed after the interrupt."],
      [left === 0, `${left} processes were left running.`],
      [turn.result.error?.code === 'interrupted', 'The result does not say interrupted.'],
    );
  },
});
