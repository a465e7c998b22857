import { ENDING_SIGNALS, signal } from './tree.js';

const running = new Set<() => number[]>();

function killAll(): void {
  for (const members of running) for (const pid of members()) signal(pid, 'SIGKILL');
}
process.on('exit', killAll);

/**
 * First in line, since a `once` listener of the host's is gone by the time a later one counts it. The `signal-exit`
 * package listens last, and so would kill a host that handles the signal that way.
 */
function listen(name: NodeJS.Signals): void {
  if (running.size > 0 && !process.listeners(name).includes(onSignal))
    process.prependListener(name, onSignal);
}

/** A host with no handler for a signal dies with no `exit` event, and Ctrl-C does not reach another process group. */
function onSignal(name: NodeJS.Signals): void {
  // Stepping aside lets another listener that acts only when it is alone, as this one does, act.
  process.off(name, onSignal);
  if (process.listenerCount(name) > 0) {
    process.nextTick(listen, name);
    return;
  }
  killAll();
  process.kill(process.pid, name);
}

/** Kills these processes if the host ends first. The returned function calls that off. */
export function endWithHost(members: () => number[]): () => void {
  running.add(members);
  ENDING_SIGNALS.forEach(listen);
  return () => {
    running.delete(members);
    if (running.size === 0) for (const name of ENDING_SIGNALS) process.off(name, onSignal);
  };
}
