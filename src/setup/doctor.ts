import { findRoot } from '../base/config/paths.js';
import type { Settings } from '../base/config/settings.js';
import { messageOf } from '../base/errors/harn-error.js';
import { orUndefined } from '../base/errors/or-undefined.js';
import type { Environment } from '../base/process/launch.js';
import { readRecordStatuses } from '../catalog/records/status.js';
import type { RegisteredAdapter, Registry } from '../catalog/registry/registry.js';
import { billingMode, withoutBillingVariables } from '../turn/billing.js';
import { type BinaryState, probeBinary } from '../turn/binary/binary.js';
import { inspectHost } from '../turn/host.js';
import {
  checkBinary,
  checkHooks,
  checkRecords,
  checkSandbox,
  checkVersion,
  type JudgedRow,
} from './adapter-checks.js';
import { checkCredential, checkLogin, readLogin } from './billing-checks.js';
import {
  checkConfig,
  checkGit,
  checkKey,
  checkLab,
  checkNode,
  checkPlugins,
  checkProcessTable,
  type Finding,
  fail,
  failureOf,
  warn,
} from './host-checks.js';
import { canCheckNotices, checkNotices } from './notice-check.js';
import type { DoctorCheck } from './schemas.js';

export interface DoctorOptions {
  cwd: string;
  env: Environment;
  /** Default: the enabled adapters, and the default one. */
  ids?: readonly string[];
  /** Outranks the config. */
  subscriptionOnly?: boolean;
  /** Whether to look for notices, which runs the folder's hooks and MCP servers. */
  notices: boolean;
  loadRegistry(settings: Settings): Promise<Registry>;
  /** The gate's own checks, of which a project that does not use it has none. */
  gate(): Promise<DoctorCheck[]>;
  /** The bench's rows for an adapter whose binary has been probed. */
  bench(
    registry: Registry,
    subject: { adapter: RegisteredAdapter; binary: BinaryState },
    settings: Settings,
  ): Promise<JudgedRow[]>;
}

/** Looks at this machine, and calls no real model. Whatever is broken is a check, and the others still run. */
export async function doctor(options: DoctorOptions): Promise<DoctorCheck[]> {
  const { cwd, env, ids = [] } = options;
  // A bad `HARN_ROOT` is reported by the config check.
  const config = await checkConfig(options, orUndefined(() => findRoot(cwd, env)) ?? cwd);
  const subscriptionOnly = options.subscriptionOnly ?? config.settings.subscriptionOnly;
  const settings = { ...config.settings, subscriptionOnly };
  const registry = await options.loadRegistry(settings);
  const usual = registry
    .list({ all: true })
    .filter(({ enabled, profile }) => enabled || profile.id === settings.defaultAdapter);
  const adapters = ids.length > 0 ? [...new Set(ids)].map((id) => registry.get(id)) : usual;

  const checks = await Promise.all([
    named('node', () => checkNode(process.versions.node)),
    named('git', () => checkGit(options)),
    named('processes', checkProcessTable),
    named('lab', () => checkLab(options)),
    named('config', () => {
      // Throws if the config names an adapter that is not there.
      if (settings.defaultAdapter) registry.get(settings.defaultAdapter);
      return config.finding;
    }),
    named('plugins', () => checkPlugins(registry)),
    named('key', () => checkKey(options)),
    options.gate().catch((error: unknown): DoctorCheck => ({ name: 'gate.table', ...failureOf(error) })),
    ...adapters.map((adapter) =>
      checkAdapter(adapter, registry, settings, options).catch(
        (error: unknown): DoctorCheck => ({ name: `${adapter.profile.id}.binary`, ...failureOf(error) }),
      ),
    ),
  ]);
  return checks.flat();
}

async function checkAdapter(
  adapter: RegisteredAdapter,
  registry: Registry,
  settings: Settings,
  { cwd, env, bench, notices }: DoctorOptions,
): Promise<DoctorCheck[]> {
  const { profile } = adapter;
  const { root, subscriptionOnly } = settings;
  const check = (name: string, find: () => Finding | Promise<Finding>): Promise<DoctorCheck> =>
    named(`${profile.id}.${name}`, find);
  const binary = await probeBinary(adapter, env);
  const located = check('binary', () => checkBinary(adapter, binary, settings));
  if (binary.state === 'missing') return [await located];
  if (binary.state === 'no_version')
    return Promise.all([located, check('version', () => fail(binary.reason, profile.installHint))]);

  const [login, rows, statuses] = await Promise.all([
    readLogin(adapter, binary.path, env).catch(() => undefined),
    bench(registry, { adapter, binary }, settings),
    readRecordStatuses({ root, env }, adapter, binary, billingMode(subscriptionOnly)),
  ]);
  const facts = inspectHost(adapter, cwd, subscriptionOnly ? withoutBillingVariables(profile, env) : env);
  const billing = { profile, env, subscriptionOnly, login, facts };
  return Promise.all([
    located,
    check('version', () => checkVersion(binary.version, rows)),
    check('login', () => checkLogin(billing, adapter.login !== undefined)),
    check('credential', () => checkCredential(billing)),
    check('sandbox', () => checkSandbox(adapter, facts)),
    check('hooks', () => checkHooks(adapter, root, env)),
    check('records', () => checkRecords(adapter, statuses, rows, subscriptionOnly)),
    ...(notices && canCheckNotices(adapter)
      ? [
          check('notices', () =>
            checkNotices({ ...adapter, binary: binary.path }, cwd, env).catch((error: unknown) =>
              warn(`Not checked: ${messageOf(error)}`),
            ),
          ),
        ]
      : []),
  ]);
}

async function named(name: string, find: () => Finding | Promise<Finding>): Promise<DoctorCheck> {
  try {
    return { name, ...(await find()) };
  } catch (error) {
    return { name, ...failureOf(error) };
  }
}
