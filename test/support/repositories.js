import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Writes files, commits everything, and returns the commit. */
export function commit(world, files = {}) {
  for (const [path, content] of Object.entries(files)) world.write(path, content);
  world.git('add', '--all');
  world.git('commit', '--quiet', '--allow-empty', '--message', 'Work');
  return world.git('rev-parse', 'HEAD');
}

/** The same machine, working in another folder. */
export function at(world, cwd) {
  return {
    ...world,
    cwd,
    path: (...parts) => resolve(cwd, ...parts),
    read: (path) => world.read(resolve(cwd, path)),
    write: (path, ...rest) => world.write(resolve(cwd, path), ...rest),
    git: (...args) => world.git('-C', cwd, ...args),
    harn: (args, options) => world.harn(args, { cwd, ...options }),
    run: (command, args, options) => world.run(command, args, { cwd, ...options }),
  };
}

/** Makes another repository on the machine, with one commit. */
export function otherRepository(world, name, files) {
  const other = at(world, join(world.folder, name));
  world.git('init', '--quiet', other.cwd);
  commit(other, files);
  return other;
}

export function addSubmodule(world, other, path) {
  const allow = ['-c', 'protocol.file.allow=always'];
  world.git(...allow, 'submodule', 'add', '--quiet', other.cwd, path);
  world.git(...allow, 'submodule', 'update', '--quiet', '--init', '--recursive');
  return commit(world);
}

/** All of the operator's that harn must leave alone. */
export function fingerprint(world) {
  return {
    index: readFileSync(world.path('.git/index'), 'hex'),
    config: world.read('.git/config'),
    status: world.git('--no-optional-locks', 'status', '--porcelain', '--branch', '-uall'),
    refs: world.git('for-each-ref'),
    worktrees: world.git('worktree', 'list', '--porcelain'),
  };
}
