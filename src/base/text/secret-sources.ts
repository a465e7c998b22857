import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { readText } from './read-text.js';
import { SECRET_NAME, secretsIn, secretsOf } from './secret-shapes.js';
import { keepOutOfReports } from './secrets.js';

const ENV_FILE = /^(\.env(rc|\..+)?|.+\.env|\.dev\.vars)$/;
const SAMPLE = /\.(example|sample|template|dist)$/;

/** Keeps out of reports what a program that starts in these folders could print: its keys, and its `.env` files. */
export async function learnSecrets(folders: Iterable<string>, env: NodeJS.ProcessEnv): Promise<void> {
  for (const [name, value = ''] of Object.entries(env))
    keepOutOfReports(SECRET_NAME.test(name) ? secretsOf({ [name]: value }) : secretsIn(value));
  for (const folder of folders) {
    const names = await readdir(folder).catch(() => []);
    for (const name of names.filter((each) => ENV_FILE.test(each) && !SAMPLE.test(each))) {
      // It may be a folder, such as a Python environment.
      const text = await readText(join(folder, name), 'config').catch(() => undefined);
      keepOutOfReports(secretsOf({ ...parseEnv(text ?? '') }));
    }
  }
}
