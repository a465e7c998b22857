import { plainTurn } from '../../../rehearse/dimensions/shared/plain-turn.js';
import { openFixture, type RehearsalTarget } from '../../../rehearse/scenario/fixture.js';
import type { Change } from '../schemas.js';
import { onEach, type Pair } from '../sides.js';
import { type DefaultRequest, requestChanges } from './request.js';

/** For an adapter with no one-shot mode: what differs, twice over, in what a turn of harn's own sends the model. */
export async function turnChanges(targets: Pair<RehearsalTarget>): Promise<Change[]> {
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

async function defaultRequest(target: RehearsalTarget): Promise<DefaultRequest | undefined> {
  await using fixture = await openFixture(target);
  const { requests } = (await plainTurn.run(fixture)).turn;
  const request = requests.find(({ tools }) => tools.length > 0) ?? requests[0];
  return request && { request, folder: fixture.folder };
}
