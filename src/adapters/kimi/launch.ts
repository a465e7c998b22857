import { join } from 'node:path';
import { stringify } from 'smol-toml';
import * as z from 'zod';
import type { AcpLaunch, Host, Policy, PolicyKind, Refusal, TurnRequest } from '../../sdk/index.js';
import { fields, paths } from '../../sdk/kit/index.js';
import { configPath, kimiHome, readConfig } from './settings.js';

export const TOOLS: Record<PolicyKind, string[]> = {
  shell: ['Bash'],
  edit: ['Write', 'Edit'],
  web: ['FetchURL', 'WebSearch'],
};

/** What the other home shares with the operator's. A name that ends in a slash is a folder. */
const SHARED = [
  ...[
    'sessions/',
    'credentials/',
    'oauth/',
    'workspace-trust/',
    'skills/',
    'agents/',
    'plugins/',
    'bin/',
    'logs/',
    'blobs/',
    'store/',
    'cache/',
  ],
  ...['session_index.jsonl', 'workspaces.json', 'mcp.json', 'AGENTS.md', 'SYSTEM.md', 'device_id', 'region'],
];

const disabledSchema = fields.listOf(z.string());

const isInRepository = (host: Host): boolean =>
  [...paths.upwards(host.cwd)].some((folder) => host.listFolder(folder).includes('.git'));

/** 2.1.0 applies none of the `permission` rules in its config, so nothing makes it ask where it would not. */
function neverAsks({ edit, web }: Policy, host: Host): Refusal | undefined {
  if (web === 'ask')
    return { refusal: 'Kimi Code never asks before it uses the web.', hint: 'Allow web, or deny it.' };
  if (edit === 'ask' && isInRepository(host))
    return {
      refusal: 'Kimi Code never asks before it edits a git repository.',
      hint: 'Allow edit, or deny it.',
    };
  return undefined;
}

/** `allow` needs no setting: the host approves each request. */
export function launch({ policy = {} }: TurnRequest, host: Host): AcpLaunch | Refusal {
  const refusal = neverAsks(policy, host);
  if (refusal) return refusal;
  if (Object.values(policy).every((decision) => decision === 'allow')) return { args: ['acp'] };
  const config = readConfig(host);
  if (!config)
    return { refusal: `${configPath(host)} is not valid TOML.`, hint: 'To find the place, run: kimi doctor' };

  // It takes settings from one file in its home and from no flag, so it gets another home, one for each policy.
  const denied = (Object.keys(TOOLS) as PolicyKind[]).filter((kind) => policy[kind] === 'deny');
  const tools = Object(config.tools);
  const disabled = [...disabledSchema.parse(tools.disabled), ...denied.flatMap((kind) => TOOLS[kind])];
  const asks = Object.values(policy).includes('ask');
  const changed = {
    ...config,
    tools: { ...tools, disabled },
    ...(asks && { default_permission_mode: 'manual' }),
  };
  const home = kimiHome(host);
  const path = join(
    home,
    'harn',
    [...denied.map((kind) => `no-${kind}`), ...(asks ? ['ask'] : [])].join('-'),
  );
  return {
    args: ['acp'],
    env: { KIMI_CODE_HOME: path },
    folder: {
      path,
      files: { 'config.toml': stringify(changed) },
      links: Object.fromEntries(SHARED.map((name) => [name.replace('/', ''), join(home, name)])),
    },
  };
}
