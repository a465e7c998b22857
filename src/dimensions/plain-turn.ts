// Evidence, from one plain turn: the prompt reaches the model intact, the scripted nonce is the result's text, the
// result has a session id, and the scripted token counts come back as spend and as context use.

import { nonce } from '../model/nonce.js';
import { observeCost, unsupported } from '../records/observation.js';
import type { Observation } from '../records/schemas.js';
import type { Stage, Take } from '../scenario/fixture.js';
import { judge } from '../scenario/scenario.js';

const USAGE = { inputTokens: 1234, outputTokens: 56, cacheReadTokens: 7000 };
const READ = USAGE.inputTokens + USAGE.cacheReadTokens;

type Shown = 'invocation' | 'finalResult' | 'sessionId' | 'cost' | 'contextTelemetry';

export async function playPlainTurn(
  stage: Stage,
): Promise<{ take: Take; observations: Record<Shown, Observation> }> {
  // Text that a shell, an argument parser or a careless decoder would damage.
  const prompt = `--${nonce()} "quoted" 'single' $HOME \`tick\` \\ é 漢 🙂\nsecond line`;
  const answer = `${nonce()} é 漢 🙂`;
  const take = await stage.play(() => ({ text: answer, usage: USAGE }), { prompt });
  const { ok, text, sessionId, context } = take.result;
  const observations = {
    invocation: judge(take, [
      take.requests.some(({ holds }) => holds(prompt)),
      'The prompt did not reach the model intact.',
    ]),
    finalResult: judge(take, [ok && text === answer, "The result's text is not the scripted answer."]),
    sessionId: judge(take, [sessionId, 'The result has no session id.']),
    cost: judgeCost(take),
    contextTelemetry: judge(
      take,
      [context, 'The result has no context use.'],
      // Vendors differ on whether the last reply counts.
      [
        context && [READ, READ + USAGE.outputTokens].includes(context.usedTokens),
        `${context?.usedTokens} used tokens do not follow the script's ${READ + USAGE.outputTokens}.`,
      ],
      [context && context.windowTokens > context.usedTokens, 'No window size is given.'],
    ),
  };
  return { take, observations };
}

function judgeCost({ result }: Take): Observation {
  const { usage, costUsd } = result;
  const wrong = Object.entries(USAGE).find(([name, count]) => usage?.[name as keyof typeof USAGE] !== count);
  if (usage && wrong)
    return unsupported(
      `${wrong[0]} is ${usage[wrong[0] as keyof typeof USAGE]}, and the script's is ${wrong[1]}.`,
    );
  if (!usage) return unsupported('No token counts came back.');
  // A price of nothing for tokens that were spent is no report of money.
  return observeCost({ ...result, costUsd: costUsd || undefined });
}
