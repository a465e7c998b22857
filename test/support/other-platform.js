// Preloaded into harn, it names the platform in PLATFORM. `ps` is then refused, or with PS_LOG set, is logged there
// and answered from /proc in the form of macOS.
import childProcess from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { PLATFORM, PS_LOG } = process.env;
const { execFileSync } = childProcess;

function environmentOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/environ`, 'utf8').replace(/\s|\0/g, ' ');
  } catch {
    return '';
  }
}

childProcess.execFileSync = (program, args, options) => {
  if (program !== '/bin/ps') return execFileSync(program, args, options);
  if (!PS_LOG) throw Object.assign(new Error('spawnSync /bin/ps EPERM'), { code: 'EPERM' });
  appendFileSync(PS_LOG, `${args[0]}\n`);
  const pids = args[0] === '-A' ? execFileSync('/bin/ls', ['/proc'], options).match(/^\d+$/gm) : [args[1]];
  return pids.flatMap(lineOf).join('\n');
};

function lineOf(pid) {
  try {
    const [state, parent, group] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
    return `${pid} ${parent} ${group} ${state} Sat Dec 26 10:00:00 2026 program ${environmentOf(pid)}`;
  } catch {
    return [];
  }
}

syncBuiltinESMExports();
Object.defineProperty(process, 'platform', { value: PLATFORM });
