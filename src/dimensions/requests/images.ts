import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { judge } from '../../scenario/evidence.js';
import { type Definition, withOwnScenario } from '../shared/definition.js';

/** One red pixel. */
export const PIXEL: Buffer = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC',
  'base64',
);

export const images: Definition<'images'> = withOwnScenario({
  name: 'images',
  group: 'Requests',
  meaning: 'A prompt can come with images',
  evidence: 'An image part reaches the model',
  // The bytes are not compared, since some vendors encode an image again.
  async run({ runTurn, workspace }) {
    const path = join(workspace, 'pixel.png');
    writeFileSync(path, PIXEL);
    const turn = await runTurn(() => ({ text: 'Red.' }), { images: [path] });
    return judge(turn, [
      turn.requests.some((request) => request.images > 0),
      'No image part reached the model.',
    ]);
  },
});
