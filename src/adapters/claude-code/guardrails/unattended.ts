import type { OtherMode } from '../../../sdk/index.js';
import { normalize } from '../normalize.js';
import { PROMPT_TOOL, plan } from '../plan.js';

/**
 * Claude Code with no program to put its questions to, as under `claude -p`. There it runs a read-only command that
 * sets or expands a variable, such as `LANG=C cat .env`, with nobody asked. A turn asks about it (2.1.358).
 */
export const unattended: OtherMode = {
  plan(request, host) {
    const planned = plan(request, host);
    return 'refusal' in planned
      ? planned
      : { ...planned, args: planned.args.toSpliced(planned.args.indexOf(PROMPT_TOOL), 2) };
  },
  normalize,
  mayDiffer: (command) => /[$~]|(^|[\s;&|(])\w+=/.test(command),
  // A turn gets a hook's question like any other.
  hookAsked: () => false,
};
