import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HarnError } from '../../base/errors/harn-error.js';
import { shellQuote } from '../../base/text/shell-word.js';
import type { Adapter } from '../../sdk/index.js';
import { probeBinary } from '../../turn/binary/binary.js';
import { LAUNCHER_FOLDER } from '../../turn/binary/cache/layout.js';
import { writeLauncher } from '../../turn/binary/launcher.js';
import type { Download } from './download.js';
import { brokenRelease, type NpmOptions, packageOf, runNpm } from './npm.js';
import { scriptEnvironment } from './npm-environment.js';
import { runInstallScripts } from './scripts.js';

/** These hold whatever the operator's npmrc prefers for projects. */
const INSTALL = [
  ...['install', '--ignore-scripts', '--include=optional', '--include=peer', '--bin-links', '--save'],
  ...['--package-lock', '--lockfile-version=3', '--install-strategy=hoisted', '--no-engine-strict'],
  ...['--no-strict-peer-deps', `--os=${process.platform}`, `--cpu=${process.arch}`],
];

/** Installs a release in an empty folder, and sees that it starts. */
export async function unpackRelease(
  adapter: Adapter,
  { dependencies }: Download,
  folder: string,
  options: NpmOptions,
): Promise<void> {
  const { name } = packageOf(adapter);
  const spec = `${name}@${dependencies[name]}`;
  const action = `install ${spec}`;
  const manifest = { private: true, dependencies, allowScripts: { [name]: true } };
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));

  // The download may need any variable, since an npmrc can name one for its token. So scripts run in a second step.
  await runNpm(folder, INSTALL, action, options);
  const keyless = { ...options, env: scriptEnvironment(options.env) };
  const hasScripts = await runInstallScripts(folder, action, keyless);

  const fault = await whyItDoesNotStart(adapter, folder, keyless);
  if (!fault) return;
  const ignoresScripts = ['config', 'get', 'ignore-scripts'];
  if (hasScripts && (await runNpm(folder, ignoresScripts, action, keyless)).trim() === 'true') {
    throw new HarnError(
      'install',
      `${spec} does not start without its install script, which npm is set to ignore.`,
      {
        hint: 'Allow it for this command: put npm_config_ignore_scripts=false before it.',
      },
    );
  }
  throw brokenRelease(`${spec} installs, but ${fault}`);
}

async function whyItDoesNotStart(
  adapter: Adapter,
  folder: string,
  { env, signal }: NpmOptions,
): Promise<string | undefined> {
  const command = adapter.profile.binary;
  if (!existsSync(join(folder, 'node_modules/.bin', command))) return `has no command "${command}".`;
  // The path is relative, so that the folder can be moved.
  const program = `"\${0%/*}"/../.bin/${shellQuote(command)}`;
  const binary = writeLauncher(adapter, join(folder, LAUNCHER_FOLDER), program);
  const home = join(folder, 'home');
  mkdirSync(home);
  // A version manager's shim would look for Node.js in the home, so this one's folder goes first.
  const PATH = [join(process.execPath, '..'), env.PATH].join(':');
  const probed = await probeBinary(
    { ...adapter, binary, release: undefined },
    { ...env, HOME: home, PATH },
    { signal, cwd: home, timeoutMs: 60_000 },
  );
  signal?.throwIfAborted();
  rmSync(home, { recursive: true, force: true });
  if (probed.state === 'found') return undefined;
  if (probed.state === 'no_version') return `does not start: ${probed.reason}`;
  throw new HarnError('io', `Cannot run programs in ${folder}.`, {
    hint: 'Set XDG_CACHE_HOME to another place.',
  });
}
