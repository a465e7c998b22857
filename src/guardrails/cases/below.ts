import { join } from 'node:path';
import { fieldsOf, tryGit } from '../../base/git/git.js';
import { filesOf, type Project } from '../../lab/project.js';
import type { Adapter } from '../../sdk/index.js';
import type { TestReport } from '../schemas.js';

/** The names of the files in which this CLI is usually set up. */
function usualNames({ redirect }: Adapter): string[] {
  const files = redirect?.project?.({
    folder: '/',
    instructions: '',
    hook: '',
    mcpServer: { name: 'harn', command: '', args: [] },
  });
  return Object.keys(files ?? {}).filter((name) => !name.startsWith('~/'));
}

/** Setups that git knows below the folders that are tested, which a CLI loads only when it starts or works there. */
export async function setupsBelow(
  project: Project,
  adapters: readonly Adapter[],
  folders: readonly string[],
): Promise<TestReport['untried']> {
  const [start] = folders;
  const specs = adapters.flatMap(usualNames).map((name) => `*/${name}`);
  if (!start || !project.gitFolder || specs.length === 0) return [];
  const files = fieldsOf(await tryGit({ ...project, cwd: start }, ['ls-files', '-z', '--', ...specs])).map(
    (name) => join(start, name),
  );
  return adapters.flatMap((adapter) => {
    const read = folders.flatMap((folder) => filesOf(project.setupOf(adapter, folder)));
    const names = usualNames(adapter);
    const reason = 'It lies in a folder below. To try it, run harn test there.';
    return files
      .filter((file) => !read.includes(file) && names.some((name) => file.endsWith(`/${name}`)))
      .map((file) => ({ adapter: adapter.profile.id, file, name: 'a further setup', reason }));
  });
}
