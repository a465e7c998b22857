import type { PolicyKind } from '../../sdk/index.js';

/** The names that differ between OpenCode and a fork of it. */
export interface Brand {
  /** Names its folders in the home and, in capitals, starts its variables. */
  name: string;
  npmPackage: string;
  /** The package that it installs beside a config. */
  pluginLibrary: string;
  configSchema: string;
  /** The names of its config files, and of the folders in a project that may hold them. */
  files: string[];
  folders: string[];
  /** The built-in agents that can take a turn. */
  agents: string[];
  /** The permissions that make up each kind of tool. */
  permissions: Record<PolicyKind, string[]>;
  /** Whether a project can switch a sandbox on. */
  hasSandbox?: boolean;
  /** Whether it goes on without a config file that is not valid. */
  skipsInvalid?: boolean;
  /** Files of an earlier product that it still loads from the working folder. Those of `instructions` are globs. */
  olderFiles?: Record<'servers' | 'instructions' | 'ignore' | 'unread', string[]>;
  /** Variables that each of its turns needs. */
  env?: Record<string, string>;
  /** Variables of its own that keep a redirected CLI off the network. */
  offline?: Record<string, string>;
}

export const variable = ({ name }: Brand, suffix: string): string => `${name.toUpperCase()}_${suffix}`;

/** The variable whose config outranks the files. */
export const inlineConfig = (brand: Brand): string => variable(brand, 'CONFIG_CONTENT');
