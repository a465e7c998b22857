import type { OtherMode } from '../../../sdk/index.js';
import { normalize } from '../normalize.js';
import { PROMPT_TOOL, plan } from '../plan.js';

/**
 * Claude Code with no program to put its questions to, as under `claude -p`. There it runs more commands with nobody
 * asked, such as `LANG=C cat .env` and a `for` loop of `git status`. A turn asks about those (2.1.358).
 */
export const unattended: OtherMode = {
  plan(request, host) {
    const planned = plan(request, host);
    return 'refusal' in planned
      ? planned
      : { ...planned, args: planned.args.toSpliced(planned.args.indexOf(PROMPT_TOOL), 2) };
  },
  normalize,
  // A turn gets a hook's question like any other.
  hookAsked: () => false,
};
