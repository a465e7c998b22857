import type { Redirect } from '../../sdk/index.js';

const REFUSED =
  /^(Qwen Code requires permission|Tool "\S+" (not found in registry|is disabled)|This "\S+" invocation was denied)/;

export const underMock: Pick<Redirect, 'trust' | 'readResult' | 'toolFinders'> = {
  toolFinders: ['tool_search'],
  readResult({ call, text }) {
    if (REFUSED.test(text)) return { status: 'denied' };
    if (call.name !== 'run_shell_command') return {};
    // A hook refuses in its own words, so only a command that ran can be known.
    const [, exit] = /^Exit Code: (\S+)/m.exec(text) ?? [];
    return exit ? { status: 'completed', exitCode: Number(exit) || 0 } : { status: 'denied' };
  },
};
