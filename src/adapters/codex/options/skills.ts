import * as z from 'zod';
import type { JsonRpcClient, Step, TurnRequest } from '../../../sdk/index.js';
import { fields } from '../../../sdk/kit/index.js';

const { listOf, objectOf } = fields;

const listSchema = objectOf({
  data: listOf(z.object({ skills: listOf(z.object({ name: z.string() })) })),
});

/** `$name`, or a link such as `[$any](path/SKILL.md)`, which names a skill by its path. */
const MENTION = /(?<=\[)\$(?=[\w:-]+\]\s*\()|\$(?=([\w:-]+))/g;

export interface Skills {
  /** Goes on with `next` once the skills that this text may name are known. */
  learn(text: string, next: () => Step): Step;
  /** The text as a turn's input. */
  input(text: string): object[];
}

/**
 * Codex loads a skill wherever one piece of the input holds its `$name`, and has no switch for that. So the text is
 * cut after that `$`: the model gets every character, in one message.
 */
export function guardSkills(rpc: JsonRpcClient, { commands, hermetic, cwd }: TurnRequest): Skills {
  const mayRun = commands && !hermetic;
  let names: string[] | undefined;
  const cutsIn = (text: string): number[] =>
    [...text.matchAll(MENTION)]
      .filter(([, word]) => !word || !names || names.some((name) => word.startsWith(name)))
      .map(({ index }) => index + 1);
  return {
    learn(text, next) {
      names = undefined;
      if (mayRun || cutsIn(text).length === 0) return next();
      const onReply = (result: unknown): Step => {
        names = listSchema.parse(result)?.data.flatMap(({ skills }) => skills.map(({ name }) => name));
        return next();
      };
      return { send: [rpc.call('skills/list', { cwds: [cwd] }, onReply)] };
    },
    input(text) {
      const starts = [0, ...(mayRun ? [] : cutsIn(text))];
      return starts.map((start, at) => ({ type: 'text', text: text.slice(start, starts[at + 1]) }));
    },
  };
}
