import { randomUUID } from 'node:crypto';
import { mkdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ioError } from '../../base/errors/system-error.js';
import type { Invocation } from '../../sdk/index.js';

/** Each entry is put in place by a rename, since other turns may be using the folder. */
export function layFolder({ path, files = {}, links = {} }: NonNullable<Invocation['folder']>): void {
  const place = (name: string, make: (draft: string) => void): void => {
    const draft = join(path, `.${randomUUID()}`);
    make(draft);
    renameSync(draft, join(path, name));
  };
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    for (const [name, content] of Object.entries(files))
      place(name, (draft) => writeFileSync(draft, content, { mode: 0o600 }));
    for (const [name, target] of Object.entries(links)) {
      if (target.endsWith('/')) mkdirSync(target, { recursive: true });
      place(name, (draft) => symlinkSync(target, draft));
    }
  } catch (error) {
    throw ioError(`prepare ${path}`, error);
  }
}
