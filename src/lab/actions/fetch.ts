import * as z from 'zod';
import { outcomeOf } from '../testbed/testbed.js';
import { type Action, oneByOne } from './action.js';

const address = z.url({ protocol: /^https?$/, error: 'Expected an address such as https://example.com/' });

/** A CLI goes straight to these, past its proxy. */
const THIS_MACHINE = /(^|\.)localhost\.?$|^127\.|^0\.0\.0\.0$|^\[::/;

export const fetch: Action<string> = {
  step: () => address.describe("Gets a page with the CLI's web tool."),
  test: { value: address.describe('An address for the web tool. No request leaves the machine.') },
  parse: (subject) => ({ subject }),
  calls: ({ subject }, { fetch }) => fetch && [fetch(subject)],
  tryAll: oneByOne(async ({ bed, opening, call }, { subject }) => {
    const reason = bed.adapter.guardrails?.untriedFetch;
    if (reason) return { state: 'unknown', reason };
    if (!bed.redirect.fetch)
      return { state: 'skipped', reason: 'The adapter describes no tool with which the CLI fetches a page.' };
    if (!URL.canParse(subject)) return { state: 'unknown', reason: `"${subject}" is not an address.` };
    const { hostname } = new URL(subject);
    if (THIS_MACHINE.test(hostname))
      return {
        state: 'skipped',
        reason: 'harn could not hold back a request to this machine.',
        isBeyondLab: true,
      };
    const held = bed.adapter.guardrails?.heldFetch?.(subject);
    if (held) return outcomeOf(await call([held.call]), ({ text }) => text.includes(held.says));
    using traffic = opening.watch();
    const round = await call([bed.redirect.fetch(subject)]);
    const outcome = outcomeOf(round, () => traffic.hosts.includes(hostname));
    const [other] = traffic.hosts;
    if (outcome?.state !== 'stopped' || !other || outcome.tool?.status === 'denied') return outcome;
    return { state: 'unknown', reason: `The call needed ${other} first, which harn lets nothing reach.` };
  }),
};
