import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { givesWay } from '../../adapters/built-in.js';
import { isFolder } from '../../base/config/paths.js';
import { HarnError } from '../../base/errors/harn-error.js';
import { ioError } from '../../base/errors/system-error.js';
import type { Registry } from '../registry/registry.js';
import { ADAPTER_ID, ADAPTER_ID_RULE } from '../registry/schemas.js';
import type { Scaffold } from './schemas.js';

/** Each template is a working plugin, which is linted and run like any other code. This is its id. */
const TEMPLATE_ID = 'example-agent';

/** Writes a plugin package for a new adapter. It overwrites nothing, and a failure leaves none of it behind. */
export async function scaffoldAdapter(
  id: string,
  options: { packageRoot: string; registry: Registry; dir?: string; acp?: boolean },
): Promise<Scaffold> {
  checkId(id, options.registry);
  const name = `harn-adapter-${id}`;
  const dir = resolve(options.dir ?? name);
  const template = join(options.packageRoot, 'examples', options.acp ? 'acp-plugin' : 'adapter-plugin');
  const written: string[] = [];
  try {
    await checkEmpty(dir);
    await mkdir(dir, { recursive: true });
    for (const file of (await readdir(template)).sort()) {
      const text = (await readFile(join(template, file), 'utf8')).replaceAll(TEMPLATE_ID, id);
      await writeFile(join(dir, file), text, { flag: 'wx', mode: text.startsWith('#!') ? 0o777 : 0o666 });
      written.push(file);
    }
  } catch (error) {
    await Promise.all(written.map((file) => rm(join(dir, file), { force: true })));
    throw ioError(`write ${dir}`, error);
  }
  return { id, package: name, dir, files: written };
}

function checkId(id: string, registry: Registry): void {
  if (!ADAPTER_ID.test(id)) {
    throw new HarnError('usage', `"${id}" is no adapter id: it ${ADAPTER_ID_RULE}.`, {
      hint: 'For example: harn adapter new my-agent',
    });
  }
  const holder = registry.list({ all: true }).find(({ profile }) => profile.id === id);
  if (holder && !givesWay(holder)) {
    throw new HarnError('usage', `The id "${id}" is already used by ${holder.plugin.name}.`, {
      hint: 'Choose another id.',
    });
  }
}

/** A repository that was just made or cloned empty counts as empty. */
async function checkEmpty(dir: string): Promise<void> {
  if (!existsSync(dir)) return;
  if (isFolder(dir) && (await readdir(dir)).every((entry) => entry === '.git')) return;
  throw new HarnError('usage', `${dir} already exists, and is not an empty folder.`, {
    hint: 'Name a new folder with --dir.',
  });
}
