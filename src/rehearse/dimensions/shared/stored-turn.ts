import { nonce } from '../../../lab/model/nonce.js';
import { allowShell } from '../../scenario/evidence.js';
import type { ObservedTurn } from '../../scenario/fixture.js';
import type { DimensionScenario } from './definition.js';

export const NO_SESSION = 'The first turn gave no session id.';

export interface StoredTurn {
  first: ObservedTurn;
  /** A nonce in its prompt. */
  earlier: string;
  /** Resumes it for a command and an answer. That turn runs once, when it is first asked for. */
  revisit(): Promise<ObservedTurn>;
}

/** A turn that the vendor stores, for later turns to come back to. */
export const storedTurn: DimensionScenario<StoredTurn> = {
  name: 'storedTurn',
  slow: true,
  async run({ runTurn, adapter, redirect }) {
    const earlier = nonce();
    const first = await runTurn(() => ({ text: 'Noted.', usage: { inputTokens: 5000, outputTokens: 300 } }), {
      label: 'The first turn',
      prompt: `Remember ${earlier}.`,
    });
    let revisited: Promise<ObservedTurn> | undefined;
    const revisit = (): Promise<ObservedTurn> =>
      (revisited ??= runTurn(
        ({ toolResults }) => (toolResults === 0 ? { call: redirect.shell('echo ready') } : { text: 'Done.' }),
        { label: 'The resumed turn', resume: first.result.sessionId, ...allowShell(adapter) },
      ));
    return { first, earlier, revisit };
  },
};
