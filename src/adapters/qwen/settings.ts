import { dirname, join } from 'node:path';
import * as z from 'zod';
import type { Host, HostFacts, Refusal, SetupFile, SetupPart } from '../../sdk/index.js';
import { fields, json, paths, setup } from '../../sdk/kit/index.js';

const { listOf, objectOf, recordOf, text } = fields;

/** Each would make requests of its own after the answer, which cost money that no turn reports. */
export const NO_SIDE_REQUESTS = {
  memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false, enableAutoSkill: false },
  ui: { enableFollowupSuggestions: false },
};

const settingsSchema = objectOf({
  env: recordOf(z.unknown()),
  security: objectOf({ auth: objectOf({ apiKey: text, baseUrl: text }) }),
  permissions: objectOf({ ask: listOf(z.string()) }),
});

export const readSettings = (path: string, host: Host): z.output<typeof settingsSchema> =>
  settingsSchema.parse(setup.read(host, path));

const KEY_LINE =
  /^\s*(?:export\s+)?((?:OPENAI|ANTHROPIC|GEMINI|GOOGLE|DASHSCOPE|BAILIAN\w*)_API_KEY)\s*=\s*\S/m;

export const projectSettings = ({ cwd }: Host): string => join(cwd, '.qwen', 'settings.json');

export function openProjectSettings(host: Host): SetupFile {
  const [found = { file: projectSettings(host), text: '{}' }] = setup.find(
    host,
    [host.cwd],
    ['.qwen/settings.json'],
  );
  return setup.open(found);
}

/** What makes Qwen Code take a project's settings for broken. It allows comments. */
export function faultsOf(source: SetupFile): SetupPart[] {
  const { file, fault } = source;
  const reason = 'Qwen Code replaces such a file with an empty one, and goes on without its rules and hooks.';
  if (source.mark === 'utf-16') return [{ file, line: 1, name: 'text in UTF-16', outcome: { reason } }];
  if (fault) return [{ file, line: fault.line, name: 'a fault in the JSON', outcome: { reason } }];
  return source.value === undefined && source.text.trim()
    ? [{ file, line: 1, name: 'nothing but comments', outcome: { reason } }]
    : setup.trailingComma(source, reason);
}

/** Only a project's file is at risk. With any other that does not parse, Qwen Code stops by itself. */
export function refuseBroken(host: Host): Refusal | undefined {
  const [fault] = faultsOf(openProjectSettings(host));
  return (
    fault && {
      refusal: `${fault.file}:${fault.line} has ${fault.name}. Qwen Code would replace the file with an empty one, and go on without its rules and hooks.`,
      hint: 'Correct the file.',
    }
  );
}

export const systemFile = ({ env, platform }: Host): string =>
  env.QWEN_CODE_SYSTEM_SETTINGS_PATH ||
  join(platform === 'darwin' ? '/Library/Application Support/QwenCode' : '/etc/qwen-code', 'settings.json');

const defaultsFile = (host: Host): string =>
  host.env.QWEN_CODE_SYSTEM_DEFAULTS_PATH || join(dirname(systemFile(host)), 'system-defaults.json');

/**
 * The turn's lowest layer of settings, which takes the place of the machine's own and so includes that. Any other
 * layer outranks its values, but Qwen Code joins the lists of rules, and there `ask` beats `allow`.
 */
export function defaultsWith(ask: readonly string[], host: Host, keepsMode = false): string {
  const file = defaultsFile(host);
  const given = setup.read(host, file);
  const own = json.isObject(given) ? given : {};
  // Its own default, `auto`, lets a model approve calls.
  const ours = { ...NO_SIDE_REQUESTS, tools: keepsMode ? {} : { approvalMode: 'default' } };
  const sections = Object.entries(ours).map(([name, values]) => [name, { ...values, ...Object(own[name]) }]);
  const permissions = {
    ...Object(own.permissions),
    ask: [...(readSettings(file, host)?.permissions?.ask ?? []), ...ask],
  };
  return JSON.stringify({ ...own, ...Object.fromEntries(sections), permissions });
}

export function inspect(host: Host): HostFacts {
  const userFolder = host.env.QWEN_HOME || join(host.home, '.qwen');
  const layers = [
    defaultsFile(host),
    join(userFolder, 'settings.json'),
    projectSettings(host),
    systemFile(host),
  ].map((file) => ({ file, ...readSettings(file, host) }));
  const inSettings = layers.flatMap(({ file, security, env = {} }) => {
    const name = security?.auth?.apiKey
      ? 'security.auth.apiKey'
      : Object.keys(env).find((key) => key.includes('API_KEY'));
    return name ? `${name} in ${file}` : [];
  });
  const inEnvFiles = setup
    .find(host, [...paths.upwards(host.cwd), host.home], ['.qwen/.env', '.env'])
    .flatMap(({ file, text }) => {
      const name = KEY_LINE.exec(text)?.[1];
      return name ? `${name} in ${file}` : [];
    });
  return {
    keyInSettings: [...inSettings, ...inEnvFiles][0],
    customEndpoint:
      Boolean(host.env.OPENAI_BASE_URL) || layers.some(({ security }) => security?.auth?.baseUrl),
  };
}
