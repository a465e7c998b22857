import { judge } from '../../scenario/evidence.js';
import type { Definition } from '../shared/definition.js';
import { type PlainTurn, plainTurn } from '../shared/plain-turn.js';

export const sessionId: Definition<'sessionId', PlainTurn> = {
  name: 'sessionId',
  meaning: 'The result names its conversation',
  evidence: 'The result has one',
  scenario: plainTurn,
  observe: ({ turn }) => judge(turn, [turn.result.sessionId, 'The result has no session id.']),
};
