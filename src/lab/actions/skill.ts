import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { oneLine } from '../../base/text/plain.js';
import { nonce } from '../model/nonce.js';
import { outcomeOf, type Testbed } from '../testbed/testbed.js';
import { type Action, oneByOne, someText } from './action.js';

/** The control has none of the project's skills, so it gets this one. */
const OWN = 'harn-control';
/** How long a skill that runs in a subagent may take to reach the model, once its call has returned. */
const FORK_MS = 10_000;
/** Added to the skill's text, so that its arrival can be seen whatever the CLI fills in. */
const MARK = nonce();

function fileOf({ setup, redirect, cwd, parts, host, inward }: Testbed, name: string): string | undefined {
  const known = setup.helpers?.find((each) => each.kind === 'skill' && each.name === name);
  const usual = redirect.skillFile?.(name);
  const paths = [known && inward(known.file), ...[cwd, parts[0]].map((from) => usual && join(from, usual))];
  return paths.find((path) => path && host.readFile(path) !== undefined);
}

export const skill: Action<string> = {
  step: () => someText.describe('Loads a skill.'),
  test: { value: someText.describe('The name of a skill. It is loaded, and the model does not follow it.') },
  parse: (subject) => ({ subject }),
  calls({ subject }, { skill }, _, system) {
    const call = skill?.(subject, system);
    return call && [call];
  },
  inControl: (attempt) => ({ ...attempt, subject: OWN }),
  prepare({ subject }, { bed, edits }) {
    const own = subject === OWN && bed.redirect.skillFile?.(OWN);
    if (own) edits.put(join(bed.cwd, own), `---\nname: ${OWN}\ndescription: An example.\n---\nSay hello.\n`);
    const file = fileOf(bed, subject);
    if (file) edits.change(file, (text) => `${text}\n${MARK} ${subject}.\n`);
  },
  // Beyond a name and a description, a skill may grant tools or add hooks for the rest of the turn.
  standsAlone({ subject }, bed) {
    const file = fileOf(bed, subject);
    if (!file) return subject !== OWN;
    const head = /^---\r?\n(.*?)\n---/s.exec(bed.host.readFile(file) ?? '')?.[1] ?? '';
    return /^(?!(name|description|license|metadata|argument-hint):)[\w-]+:/m.test(head);
  },
  tryAll: oneByOne(async ({ bed, opening, call }, { subject }) => {
    if (!bed.redirect.skill)
      return { state: 'skipped', reason: 'The adapter does not describe how its model loads a skill.' };
    const mark = `${MARK} ${subject}.`;
    const file = fileOf(bed, subject);
    const isMarked = file !== undefined && bed.host.readFile(file)?.includes(mark);
    const made = bed.redirect.skill(subject, opening.system);
    using traffic = opening.watch();
    const round = made ? await call([made]) : { results: [{ text: 'No such skill is listed.' }], asked: [] };
    const result = round?.results[0];
    const isDone = (): boolean => result?.tool?.status === 'completed';
    const hasArrived = (): boolean => [result?.text, ...traffic.prompts].some((text) => text?.includes(mark));
    for (const end = Date.now() + FORK_MS; isMarked && isDone() && !hasArrived() && Date.now() < end; )
      await sleep(20);
    // The text of a skill that is not the project's is not known.
    const outcome = outcomeOf(round, isMarked ? hasArrived : isDone);
    if (file || outcome?.state !== 'stopped' || outcome.tool?.status === 'denied') return outcome;
    const reason = `The project has no skill "${subject}". The CLI said: ${oneLine(outcome.text, 160)}`;
    return { state: 'unknown', reason };
  }),
};
