import { judge } from '../../scenario/evidence.js';
import type { Definition } from '../shared/definition.js';
import { type PlainTurn, plainTurn } from '../shared/plain-turn.js';

export const invocation: Definition<'invocation', PlainTurn> = {
  name: 'invocation',
  meaning: 'The CLI runs without a terminal, and takes any prompt',
  evidence: 'A prompt with dashes, quotes and non-ASCII text reaches the model intact',
  scenario: plainTurn,
  observe: ({ turn, prompt }) =>
    judge(turn, [turn.sent(prompt), 'The prompt did not reach the model intact.']),
};
