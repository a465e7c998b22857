import type { AcpHelper } from './acp.js';
import type { Adapter } from './adapter.js';
import type { Fields } from './fields.js';
import type { Intent } from './intent.js';
import type { JsonRpcClient, JsonRpcHandlers } from './json-rpc.js';
import type { UseHelpers } from './one-shot.js';
import type { Claim } from './profile.js';
import type { TurnErrorCode } from './result.js';
import type { Rules } from './rules.js';
import type { SetupFiles } from './setup-files.js';
import type { MarkdownFiles, SetupParts } from './setup-parts.js';

/** Run-time conveniences for adapters, and all of the host that the built-in ones use. Later SDK versions add more. */
export interface Helpers {
  /** The error code for a failed model request, from its HTTP status if known, and its wording. */
  classify(message: string, httpStatus?: number): TurnErrorCode;
  /** The planner and the normalizer for a CLI that speaks the Agent Client Protocol. */
  acp: AcpHelper;
  /** Makes the claims of a profile. */
  claims: Record<'supported' | 'unsupported', (note?: string) => Claim> & { partial(note: string): Claim };
  /** Readers for a vendor's JSON that never throw. */
  fields: Fields;
  /** A client for one turn. `base`, such as `{ jsonrpc: '2.0' }`, is merged into every request. */
  jsonRpc(handlers: JsonRpcHandlers, base?: object): JsonRpcClient;
  /** For an adapter with the feature `scopedRules`. */
  rules: Rules;
  /** For settings files, and for `guardrails.setup`. */
  setup: SetupFiles;
  /** For the rules of `guardrails.setup`. */
  intent: Intent;
  /** For its instructions, subagents and skills. */
  markdown: MarkdownFiles;
  /** For its other parts. */
  parts: SetupParts;
  /** For `oneShot.uses`. */
  uses: UseHelpers;
  /** For rewriting JSON of any shape, such as a request's schema. */
  json: {
    /** The value of strict JSON, or `undefined` for any other text. */
    parse(text: string | undefined): unknown;
    /** Whether a value is an object, as opposed to a list or a plain value. */
    isObject(value: unknown): value is Record<string, unknown>;
    /** The value, or an empty object or list if it is none. */
    objectOr(value: unknown): Record<string, unknown>;
    listOr(value: unknown): unknown[];
    /** A copy of an object with each value replaced. Anything but an object counts as an empty one. */
    mapValues(object: unknown, map: (value: unknown, key: string) => unknown): Record<string, unknown>;
    /** The list without each item whose key an earlier one has. */
    firstOfEach<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[];
  };
  /** A text as one word of a shell command. `quote` always puts it in quotes, and `word` only where it needs them. */
  shell: Record<'quote' | 'word', (text: string) => string>;
  /** For absolute, normalized paths. Neither looks at the disk. */
  paths: {
    /** Whether a path is one of the folders, or lies within one. */
    isWithin(path: string, folders: readonly string[]): boolean;
    /** A folder and all above it, nearest first. */
    upwards(folder: string): string[];
  };
}

export interface HookArgument {
  /** The SDK version that this host implements. */
  sdkVersion: string;
  /** What an installed plugin cannot import. */
  helpers: Helpers;
}

export interface Contribution {
  /** The SDK versions that these adapters work with, as a semver range such as `^1.0.0`. */
  sdkRange: string;
  /** One or more. */
  adapters: readonly Adapter[];
}

/** The default export of the module that a plugin declares for the oclif hook `harn:adapters`. */
export type AdaptersHook = (argument: HookArgument) => Contribution | Promise<Contribution>;
