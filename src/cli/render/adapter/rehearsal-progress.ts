import { oneLine } from '../../../text/plain.js';
import { table } from '../../output/layout.js';
import { toned } from '../../output/lines.js';
import { showProgress } from '../../output/progress.js';

/** Shows, for each adapter, how many dimensions are done and which are being tried. */
export function watchRehearsal(): {
  update(id: string, state: string, names: readonly string[]): void;
  stop(): void;
} {
  const adapters = new Map<string, Map<string, string>>();
  const { stop } = showProgress(() =>
    table(
      [...adapters].map(([id, states]) => {
        const named = (state: string): string[] =>
          [...states].flatMap(([name, now]) => (now === state ? name : []));
        return [
          id,
          `${named('done').length}/${states.size}`,
          toned('dim', oneLine(named('running').join(', '), 55)),
        ];
      }),
    ),
  );
  return {
    stop,
    update(id, state, dimensions) {
      const states = adapters.get(id) ?? new Map<string, string>();
      for (const name of dimensions) states.set(name, state);
      adapters.set(id, states);
    },
  };
}
