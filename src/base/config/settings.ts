import { dirname, join, resolve } from 'node:path';
import type { Environment } from '../process/launch.js';
import { readText } from '../text/read-text.js';
import { namedBuilds } from './named-builds.js';
import { findRoot, homeFolder, projectConfigPath, userConfigPath } from './paths.js';
import type { ConfigFile } from './schemas.js';

/** The user's and the project's config, merged. */
export interface Settings {
  /** The coordination root. */
  root: string;
  /** Absent when no file names one. */
  defaultAdapter?: string;
  /** Absent when the operator has made no choice. */
  subscriptionOnly?: boolean;
  adapters: Record<string, { enabled?: boolean; binary?: string; release?: string }>;
  /** By model id. */
  prices?: ConfigFile['prices'];
  accept?: ConfigFile['accept'];
  /** The config files that exist. */
  files: string[];
  warnings: string[];
}

/** Reads both config files. A checkout is not trusted: it cannot name a binary or move billing to a key. */
export async function loadSettings(cwd: string, env: Environment): Promise<Settings> {
  const root = findRoot(cwd, env);
  const files: string[] = [];
  const warnings: string[] = [];
  const read = async (path: string): Promise<ConfigFile> => {
    const text = await readText(path, 'config');
    if (text === undefined) return {};
    const parsed = (await import('./config-file.js')).parseConfig(text, path);
    files.push(path);
    warnings.push(...parsed.warnings);
    return parsed.config;
  };
  const [userPath, projectPath] = [userConfigPath(env), projectConfigPath(root)];
  const user = await read(userPath);
  const project = await read(projectPath);

  const adapters: Settings['adapters'] = {};
  for (const [id, { enabled, binary, release }] of Object.entries(user.adapters ?? {})) {
    adapters[id] = {
      enabled,
      binary: binary && resolveBinary(binary, dirname(userPath), env),
      ...(release && { release }),
    };
  }
  for (const [id, { enabled, binary, release }] of Object.entries(project.adapters ?? {})) {
    adapters[id] = {
      ...adapters[id],
      enabled: enabled ?? adapters[id]?.enabled,
      ...(release && { release }),
    };
    if (binary)
      warnings.push(`${projectPath}: adapters.${id}.binary is ignored here. Set it in ${userPath}.`);
  }
  for (const [id, binary] of Object.entries(namedBuilds(env)))
    adapters[id] = { enabled: adapters[id]?.enabled, binary };
  if (user.workflow?.subscriptionOnly && project.workflow?.subscriptionOnly === false) {
    warnings.push(
      `${projectPath}: a project cannot switch subscriptionOnly off. Use --no-subscription-only.`,
    );
  }
  return {
    root,
    defaultAdapter: project.defaultAdapter ?? user.defaultAdapter,
    subscriptionOnly: project.workflow?.subscriptionOnly || user.workflow?.subscriptionOnly,
    adapters,
    // The user's win, or a checkout could lift a budget with a price of 0.
    prices: { ...project.prices, ...user.prices },
    accept: project.accept,
    files,
    warnings,
  };
}

/** A relative path starts at the config file: from the current folder, a checkout could supply the program. */
function resolveBinary(binary: string, configFolder: string, env: Environment): string {
  if (binary.startsWith('~/')) return join(homeFolder(env), binary.slice(2));
  return binary.includes('/') ? resolve(configFolder, binary) : binary;
}
