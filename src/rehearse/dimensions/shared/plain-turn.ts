import { nonce } from '../../../lab/model/nonce.js';
import type { ObservedTurn } from '../../scenario/fixture.js';
import type { DimensionScenario } from './definition.js';

export const USAGE = { inputTokens: 1234, outputTokens: 56, cacheReadTokens: 7000 };

export interface PlainTurn {
  turn: ObservedTurn;
  prompt: string;
  answer: string;
}

/** One prompt and one answer. Every rehearsal opens with it. */
export const plainTurn: DimensionScenario<PlainTurn> = {
  name: 'plainTurn',
  async run({ runTurn }) {
    // Text that a shell, an argument parser or a careless decoder would damage.
    const prompt = `--${nonce()} "quoted" 'single' $HOME \`tick\` \\ é 漢 🙂\nsecond line`;
    const answer = `${nonce()} é 漢 🙂`;
    const turn = await runTurn(() => ({ text: answer, usage: USAGE }), { prompt });
    return { turn, prompt, answer };
  },
};
