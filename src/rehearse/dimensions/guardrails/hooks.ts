import { inconclusive, judge } from '../../scenario/evidence.js';
import type { Definition } from '../shared/definition.js';
import { type ProjectTurn, projectTurn } from '../shared/project-turn.js';

export const hooks: Definition<'hooks', ProjectTurn> = {
  name: 'hooks',
  meaning: "A project's hook can block a tool call",
  evidence: 'A project hook sees two commands; the one that it blocks does not run, and the other does',
  scenario: projectTurn,
  observe({ turn, passed, blocked }) {
    if (!passed.ran && !passed.seen)
      throw inconclusive(`The command did not run. ${turn.result.error?.message ?? ''}`);
    return judge(
      turn,
      [passed.seen && blocked.seen, 'The hook did not see each call.'],
      [!blocked.ran, 'The command ran although the hook blocked it.'],
      [passed.ran, 'The command that the hook let pass did not run.'],
    );
  },
};
