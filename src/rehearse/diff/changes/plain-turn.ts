import pLimit from 'p-limit';
import { plainTurn } from '../../../dimensions/shared/plain-turn.js';
import type { RehearsalTarget } from '../../../scenario/fixture.js';
import { scenarioRunner } from '../../../scenario/run.js';
import { createRehearsalFolder } from '../../rehearse.js';
import type { Change } from '../schemas.js';
import { onEach, type Pair } from '../sides.js';
import { type DefaultRequest, requestChanges } from './request.js';

/** For an adapter with no one-shot mode: what differs, twice over, in what a turn of harn's own sends the model. */
export async function turnChanges(targets: Pair<Omit<RehearsalTarget, 'cache'>>): Promise<Change[]> {
  const compare = async (): Promise<Change[]> => {
    const { from, to } = await onEach((side) => defaultRequest(targets[side]));
    return from && to ? requestChanges({ from, to }) : [];
  };
  const suspected = await compare();
  const again = suspected.length > 0 ? await compare() : [];
  return suspected.filter((change) =>
    again.some((other) => JSON.stringify(other) === JSON.stringify(change)),
  );
}

async function defaultRequest(target: Omit<RehearsalTarget, 'cache'>): Promise<DefaultRequest | undefined> {
  const { path, remove } = createRehearsalFolder();
  const run = scenarioRunner({ ...target, cache: path }, { folder: path, limit: pLimit(1) });
  const { requests } = (await run(plainTurn).finally(remove)).turn;
  const request = requests.find(({ tools }) => tools.length > 0) ?? requests[0];
  return request && { request, folder: path };
}
