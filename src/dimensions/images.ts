// Evidence: an image part reaches the model. Its bytes may differ, since some vendors encode it again.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { judge, scenario } from '../scenario/scenario.js';

/** One red pixel. */
export const PIXEL: Buffer = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC',
  'base64',
);

export const images = scenario('images', async ({ play, workspace }) => {
  const path = join(workspace, 'pixel.png');
  writeFileSync(path, PIXEL);
  const take = await play(() => ({ text: 'Red.' }), { images: [path] });
  return judge(take, [
    take.requests.some((request) => request.images > 0),
    'No image part reached the model.',
  ]);
});
