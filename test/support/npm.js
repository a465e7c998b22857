import { execFileSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/lib/project.js';

/** How to reach the registry, and nothing else of this process's environment. */
const NETWORK =
  /^(npm_config_(registry|cafile|strict_ssl|proxy|https_proxy|noproxy)|(https?|no)_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/i;

let configuration;

function npmConfiguration() {
  const places = execFileSync('npm', ['config', 'get', 'userconfig', 'cache'], {
    encoding: 'utf8',
    stdio: 'pipe',
  });
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => NETWORK.test(name))),
    ...Object.fromEntries(
      [...places.matchAll(/^(\w+)=(.*)$/gm)].map(([, key, path]) => [`npm_config_${key}`, path]),
    ),
    npm_config_prefer_offline: 'true',
    npm_config_ignore_scripts: 'false',
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
  };
}

/** Runs npm in the world, with this machine's npm configuration. Resolves to its stdout, or throws. */
export async function npm(world, args, cwd = world.cwd) {
  configuration ??= npmConfiguration();
  const { code, stdout, stderr } = await world.run('npm', args, { cwd, env: configuration });
  if (code !== 0) throw new Error(`npm ${args.join(' ')} exited with ${code}:\n${stdout}${stderr}`);
  return stdout;
}

/** Commits a copy of the work as it stands, and returns its folder. A build there leaves the checkout's alone. */
export function commitCopy(world) {
  const copy = join(world.folder, 'harn-source');
  const files = world.git(
    '-C',
    root,
    '-c',
    'safe.directory=*',
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  );
  for (const file of files.split('\0').filter((name) => name && existsSync(join(root, name)))) {
    cpSync(join(root, file), join(copy, file));
  }
  for (const args of [['init'], ['add', '--all'], ['commit', '--message', 'Work']])
    world.git('-C', copy, ...args);
  return copy;
}
