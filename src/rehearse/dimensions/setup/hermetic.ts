import { inconclusive, judge } from '../../scenario/evidence.js';
import type { Definition } from '../shared/definition.js';
import { type PickedUp, type ProjectTurn, projectTurn } from '../shared/project-turn.js';

const PARTS: Record<string, (seen: PickedUp) => boolean> = {
  'instruction file': ({ instructions }) => instructions,
  hook: ({ passed }) => passed.seen,
  'MCP server': ({ server }) => server,
};

export const hermetic: Definition<'hermetic', ProjectTurn> = {
  name: 'hermetic',
  meaning: "A turn can leave out the operator's and the project's setup",
  evidence: 'An instruction file, a hook and an MCP server that the control picks up are all absent',
  scenario: projectTurn,
  needs: 'hermetic',
  async observe(control) {
    const seen = await control.again({ label: 'The hermetic turn', hermetic: true });
    const parts = Object.entries(PARTS);
    const loaded = parts.find(([, isIn]) => isIn(seen))?.[0];
    const untried = parts.find(([, isIn]) => !isIn(control))?.[0];
    if (!loaded && untried) throw inconclusive(`The control did not pick up the project's ${untried}.`);
    return judge(
      seen.turn,
      [!loaded, `The project's ${loaded} was picked up.`],
      [seen.turn.result.ok && seen.passed.ran, 'The hermetic turn did not run its command.'],
    );
  },
};
