import { judge } from '../../scenario/evidence.js';
import type { Definition } from '../shared/definition.js';
import { type PlainTurn, plainTurn } from '../shared/plain-turn.js';

export const finalResult: Definition<'finalResult', PlainTurn> = {
  name: 'finalResult',
  meaning: "The result has the model's final answer",
  evidence: "The scripted nonce is the result's text",
  scenario: plainTurn,
  observe: ({ turn, answer }) =>
    judge(turn, [
      turn.result.ok && turn.result.text === answer,
      "The result's text is not the scripted answer.",
    ]),
};
