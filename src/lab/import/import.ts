import { HarnError } from '../../base/errors/harn-error.js';
import type { Environment } from '../../base/process/launch.js';
import { oneLine } from '../../base/text/plain.js';
import { learnSecrets } from '../../base/text/secret-sources.js';
import { hideSecrets, keepOutOfReports, REDACTED } from '../../base/text/secrets.js';
import type { Adapter } from '../../sdk/index.js';
import { realHost } from '../../turn/host.js';
import { occursIn } from '../mock/pattern.js';
import { stepsSchema } from '../mock/schemas.js';
import type { MockReply, MockStep } from '../mock/types.js';
import { type Move, readConversation } from './conversation.js';
import type { ImportReport } from './schemas.js';
import { withoutSecrets } from './secrets.js';

const MAX_WHEN = 80;

/** The replies that replay a stored conversation. It only reads files. */
export async function importConversation(
  file: string,
  adapters: readonly Adapter[],
  env: Environment,
): Promise<ImportReport> {
  const secrets = new Set<string>();
  const host = realHost(process.cwd(), env);
  const { adapter, project, turns } = await readConversation(file, { adapters, host, secrets });
  keepOutOfReports([...secrets]);
  await learnSecrets(project ? [project] : [], env);

  const remarks: ImportReport['remarks'] = [];
  function stepsOf(moves: readonly Move[]): MockStep[] {
    const steps = moves.flatMap(({ file, line, what, steps, inner, doubt, ...move }) => {
      const remark = (reason: string, isLeftOut = false): void =>
        void remarks.push({ file, line, step: oneLine(what, 80), isLeftOut, reason });
      const lost =
        move.lost ?? (stepsSchema.safeParse(steps).success ? undefined : 'No step takes its input.');
      if (lost) remark(lost, true);
      if (lost) return [];
      const hidden = steps.map(withoutSecrets);
      if (doubt) remark(doubt);
      if (hidden.some(Boolean)) remark(`What looks like a secret is now ${REDACTED}.`);
      return steps.map((given, at) => {
        const step = hidden[at] ?? given;
        return inner && step.agent ? { agent: { ...step.agent, steps: stepsOf(inner) } } : step;
      });
    });
    return ended(steps);
  }

  const whens = new Set<string>();
  const replies = turns
    .filter(({ moves }) => moves.length > 0)
    .map(({ prompt, moves }): MockReply => {
      // The first `when` that matches is chosen, and replies that share one play in order.
      const when = [...whens].find((each) => occursIn(prompt, each)) ?? startOf(prompt, project);
      whens.add(when);
      return { ...(when && { when }), steps: stepsOf(moves) };
    });
  if (replies.length > 0) return { adapter: adapter.profile.id, replies, remarks };
  throw new HarnError('usage', `The model never answered in ${file}, so there is nothing to replay.`, {
    hint: 'Name another conversation.',
  });
}

/** The first words of a prompt that hold no secret and not the project's path, and so come again. */
function startOf(prompt: string, project: string): string {
  const pieces = hideSecrets(prompt.slice(0, 2000))
    .replaceAll(project || REDACTED, REDACTED)
    .split(/\[redacted\]|[\r\n]/);
  const first = pieces.find((piece) => /\p{L}/u.test(piece)) ?? '';
  return [...first.trim()].slice(0, MAX_WHEN).join('').trim();
}

/** A turn has one answer. Words that led up to a step that is left out would become part of it. */
function ended(all: MockStep[]): MockStep[] {
  const lastAct = all.findLastIndex(({ say }) => say === undefined);
  const acts = all.slice(0, lastAct + 1).filter(({ json }, at) => !json || at === lastAct);
  const answer = all[lastAct]?.json ? [] : all.slice(lastAct + 1).slice(-1);
  return acts.length + answer.length > 0 ? [...acts, ...answer] : [{ say: 'Done.' }];
}
