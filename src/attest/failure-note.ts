import { homeFolder } from '../base/config/paths.js';
import type { Environment } from '../base/process/launch.js';
import { storableNote } from '../catalog/records/observation.js';
import { PLAIN_PROMPT } from './plain-probe.js';
import { PROJECTION_PROMPT } from './projection-probe.js';

const SECRET_NAME = /KEY|TOKEN|SECRET|PASSW|CREDENTIAL/i;
const SHORTEST_SECRET = 8;
const SHORTEST_ECHO = 16;

/** The prompt, and what is left of it where output was cut off or wrapped, longest first. */
function echoesOf(prompt: string): string[] {
  const lengths = Array.from({ length: prompt.length - SHORTEST_ECHO + 1 }, (_, cut) => prompt.length - cut);
  return lengths.flatMap((length) => [prompt.slice(0, length), prompt.slice(-length)]);
}

/** Makes a vendor's words fit for a report that gets pasted into tickets. `paths` may hold spaces, so they are named. */
export function failureNote(text: string, env: Environment, paths: readonly string[]): string {
  const secrets = Object.entries(env).flatMap(([name, value = '']) =>
    SECRET_NAME.test(name) && value.length >= SHORTEST_SECRET ? value : [],
  );
  const folders = [...paths, homeFolder(env)].filter((path) => /\s/.test(path));
  const unspaced = folders.reduce((clean, path) => clean.replaceAll(path, '/host/path'), text);
  return storableNote(unspaced, [...secrets, ...[PLAIN_PROMPT, PROJECTION_PROMPT].flatMap(echoesOf)]);
}
