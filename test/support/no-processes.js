import childProcess from 'node:child_process';
import { syncBuiltinESMExports } from 'node:module';
import sinon from 'sinon';

/** Makes each way to start a process throw. The function that it returns undoes that, and gives what was tried. */
export function forbidProcesses() {
  const box = sinon.createSandbox();
  const tried = [];
  const refuse = (what) => {
    tried.push(what.file ?? what);
    throw new Error(`A unit test may start no process, and this one starts ${tried.at(-1)}.`);
  };
  box.replace(childProcess.ChildProcess.prototype, 'spawn', refuse);
  for (const name of ['spawnSync', 'execSync', 'execFileSync']) box.replace(childProcess, name, refuse);
  syncBuiltinESMExports();
  return () => {
    box.restore();
    syncBuiltinESMExports();
    return tried;
  };
}
