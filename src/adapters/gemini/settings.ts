import { dirname, join } from 'node:path';
import * as z from 'zod';
import type { Host, HostFacts } from '../../sdk/index.js';
import { fields, paths, setup } from '../../sdk/kit/index.js';

const { flag, listOf, objectOf, text } = fields;
const { isWithin, upwards } = paths;

const settingsSchema = objectOf({
  policyPaths: listOf(z.string()),
  security: objectOf({ auth: objectOf({ selectedType: text }), folderTrust: objectOf({ enabled: flag }) }),
});

type Settings = z.output<typeof settingsSchema>;

const LOGINS = ['oauth-personal', 'compute-default-credentials', 'cloud-shell'];

export const userFolder = ({ env, home }: Host): string => join(env.GEMINI_CLI_HOME || home, '.gemini');

const systemFolder = ({ platform }: Host): string =>
  platform === 'darwin' ? '/Library/Application Support/GeminiCli' : '/etc/gemini-cli';

const readSettings = (host: Host, path: string): Settings => settingsSchema.parse(setup.read(host, path));

/** The operator's own files, lowest rank first. A checkout's counts only if Gemini trusts it, which is its to say. */
export function ownFiles(host: Host): string[] {
  return [
    host.env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || join(systemFolder(host), 'system-defaults.json'),
    join(userFolder(host), 'settings.json'),
    host.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || join(systemFolder(host), 'settings.json'),
  ];
}

/** Where the rules of the operator and of a trusted checkout are. `--policy` replaces these, so they are named again beside it. */
export function ownPolicyPaths(host: Host): string[] {
  const files = [...ownFiles(host), ...(isTrusted(host) ? [join(host.cwd, '.gemini', 'settings.json')] : [])];
  const named = files.flatMap((path) => readSettings(host, path)?.policyPaths ?? []);
  return named.length > 0 ? named : [join(userFolder(host), 'policies')];
}

/** Whether Gemini trusts the working folder. The most specific of the operator's entries decides. */
export function isTrusted(host: Host): boolean {
  const { GEMINI_CLI_TRUST_WORKSPACE: forced, GEMINI_CLI_TRUSTED_FOLDERS_PATH: listed } = host.env;
  if (forced === 'true' || forced === 'false') return forced === 'true';
  const switches = ownFiles(host).map((path) => readSettings(host, path)?.security?.folderTrust?.enabled);
  if (switches.findLast((enabled) => enabled !== undefined) === false) return true;
  const entries = setup.read(host, listed || join(userFolder(host), 'trustedFolders.json'));
  const [[, level] = []] = Object.entries(entries ?? {})
    .filter(([path, level]) =>
      isWithin(host.cwd, [host.realPath(level === 'TRUST_PARENT' ? dirname(path) : path)]),
    )
    .sort(([one], [other]) => other.length - one.length);
  return level === 'TRUST_FOLDER' || level === 'TRUST_PARENT';
}

export function inspect(host: Host): HostFacts {
  const chosen = [...ownFiles(host), join(host.cwd, '.gemini', 'settings.json')].flatMap((path) => {
    const type = readSettings(host, path)?.security?.auth?.selectedType;
    return type ? [{ type, path }] : [];
  });
  const paid = chosen.find(({ type }) => !LOGINS.includes(type));
  // With no method chosen, it looks for a key, also in the `.env` files above the working folder.
  const envFile = (chosen.length > 0 ? [] : [...upwards(host.cwd), host.home])
    .flatMap((folder) => [join(folder, '.gemini', '.env'), join(folder, '.env')])
    .find((path) => /^\s*(export\s+)?GEMINI_API_KEY\s*=\s*\S/m.test(host.readFile(path) ?? ''));
  return {
    keyInSettings: paid
      ? `security.auth.selectedType in ${paid.path}`
      : envFile && `GEMINI_API_KEY in ${envFile}`,
    customEndpoint: Boolean(host.env.GOOGLE_GEMINI_BASE_URL || host.env.GOOGLE_VERTEX_BASE_URL),
  };
}
