import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { judge } from '../../scenario/evidence.js';
import type { Definition } from '../shared/definition.js';
import { withTrials } from '../shared/shared-turns.js';

/** One red pixel. */
export const PIXEL: Buffer = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC',
  'base64',
);

export const images: Definition<'images'> = withTrials({
  name: 'images',
  meaning: 'A prompt can come with images',
  evidence: 'An image part reaches the model',
  needs: 'images',
  // The bytes are not compared, since some vendors encode an image again.
  trials({ workspace }) {
    const path = join(workspace, 'pixel.png');
    writeFileSync(path, PIXEL);
    return {
      options: { images: [path] },
      judge: (turn) =>
        judge(turn, [
          turn.requests.some((request) => request.images > 0),
          'No image part reached the model.',
        ]),
    };
  },
});
