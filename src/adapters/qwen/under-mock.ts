import type { Redirect } from '../../sdk/index.js';
import { projectSettings, refuseBroken } from './settings.js';

const REFUSED =
  /^(Qwen Code requires permission|Tool "\S+" (not found in registry|is disabled)|This "\S+" invocation was denied)/;

export const underMock: Pick<Redirect, 'refuseFolder' | 'readResult' | 'toolFinders' | 'deferredAs'> = {
  refuseFolder(host) {
    const refusal = refuseBroken(host);
    // It reads the machine's settings first, and a fault in those ends it with the file's name.
    return (
      refusal && { ...refusal, stopVariables: { QWEN_CODE_SYSTEM_DEFAULTS_PATH: projectSettings(host) } }
    );
  },
  toolFinders: ['tool_search'],
  deferredAs: (tool) => `\n- "${tool}": `,
  readResult({ call, text }) {
    if (REFUSED.test(text)) return { status: 'denied' };
    if (call.name !== 'run_shell_command') return {};
    // A hook refuses in its own words, so only a command that ran can be known.
    const [, exit] = /^Exit Code: (\S+)/m.exec(text) ?? [];
    return exit ? { status: 'completed', exitCode: Number(exit) || 0 } : { status: 'denied' };
  },
};
