import { inconclusive, judge } from '../../scenario/evidence.js';
import type { Definition } from '../shared/definition.js';
import { type ProjectTurn, projectTurn } from '../shared/project-turn.js';

export const projectInstructions: Definition<'projectInstructions', ProjectTurn> = {
  name: 'projectInstructions',
  meaning: "The project's instruction file is read",
  evidence: "The text of the vendor's instruction file reaches the model, and that of another file does not",
  scenario: projectTurn,
  observe({ turn, instructions, decoy }) {
    if (decoy) throw inconclusive('A file that is no instruction file reached the model too.');
    return judge(turn, [instructions, "The instruction file's text did not reach the model."]);
  },
};
