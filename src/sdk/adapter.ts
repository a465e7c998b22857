import type { Guardrails } from './guardrails.js';
import type { Hooks } from './hooks.js';
import type { Login } from './login.js';
import type { Control, Normalizer } from './normalizer.js';
import type { OneShot } from './one-shot.js';
import type { Dimension, Profile } from './profile.js';
import type { Redirect } from './redirect.js';
import type { Feature, TurnRequest } from './request.js';
import type { TurnResult } from './result.js';
import type { StoredConversations } from './stored.js';

/** A read-only view of the machine. The bench passes an empty one, so a plan must depend on nothing else. */
export interface Host {
  /** The environment that the CLI will inherit. */
  env: Readonly<Record<string, string | undefined>>;
  /** The operator's home folder. */
  home: string;
  /** The working folder. */
  cwd: string;
  /** As `process.platform`. */
  platform: string;
  /** The real paths of harn's own secrets, such as its signing key. A sandbox must keep a turn from reading them. */
  secretFiles?: readonly string[];
  /** A text file's content, without its byte order mark, or `undefined` when it cannot be read. */
  readFile(path: string): string | undefined;
  /** What a file's byte order mark says, if it has one. Not every CLI reads such a file. */
  markOf?(path: string): 'utf-8' | 'utf-16' | undefined;
  /** The names in a folder; none when it cannot be read. */
  listFolder(path: string): string[];
  /** Where a write to this path would land, with every symbolic link followed. The path need not exist. */
  realPath(path: string): string;
  /** Whether a program is on PATH. */
  hasProgram(name: string): boolean;
}

/** How to start the CLI for one turn. */
export interface Invocation {
  /** Never the prompt. They pass through no shell. */
  args: string[];
  /** Flags that an older build may lack. If it exits in silence and names one on stderr, it is started without them. */
  optionalArgs?: string[];
  /** Changes to the inherited environment. `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
  /** Private files that last for the turn, by name. `{file:name}` in an argument or variable becomes the path. */
  files?: Record<string, string>;
  /**
   * A private folder that outlasts the turn, such as another home for the CLI. Before launch, the host puts these files
   * and symbolic links in it, by name. It makes a link's target first if that ends in `/`.
   */
  folder?: { path: string; files?: Record<string, string>; links?: Record<string, string> };
  /** Text is written to stdin, which is then closed. Messages are written as JSON Lines, and stdin stays open. */
  input: string | unknown[];
  /** The vendor has no turn cap, so the host stops the turn after `maxTurns` `round` events. */
  hostCapsTurns?: boolean;
}

/** The request cannot be expressed, or not safely on this machine. Nothing is launched. */
export interface Refusal {
  /** Why, in a sentence. */
  refusal: string;
  /** What to do instead. */
  hint?: string;
  /** The error's code. Default `unsupported`. */
  code?: 'unsupported' | 'limit';
}

/** An exchange with the CLI, which the bench replays through the normalizer. */
export interface Fixture {
  /** Recorded from the real CLI, or written from what is published about it. */
  source: 'recording' | 'documentation';
  /** The version that was recorded. */
  vendorVersion?: string;
  /** What was asked. The working folder is `/workspace`. */
  request: Omit<TurnRequest, 'cwd'>;
  /** Given to the normalizer before any output. */
  controls?: readonly Control[];
  /** The CLI's stdout, one item a line: parsed JSON, or a string for a line that was not. */
  output: readonly unknown[];
  /** What the replay must give. */
  expected: Pick<TurnResult, 'text' | 'sessionId' | 'costUsd' | 'usage' | 'tools'>;
}

/** What the operator's machine and vendor settings mean for this adapter. */
export interface HostFacts {
  /** Names a vendor setting that would supply a key, never its value. `subscriptionOnly` is then refused. */
  keyInSettings?: string;
  /** Those of the profile's billing variables that this CLI, as it is set up, does not read. */
  ignoredVariables?: readonly string[];
  /** The operator has pointed the CLI at another endpoint than the vendor's. */
  customEndpoint?: boolean;
  /** Dimensions that need something this machine lacks, each with how to install it. */
  missing?: Partial<Record<Dimension, string>>;
}

/** Where the CLI's releases come from. */
export interface NpmPackage {
  /** The package's name. It must provide the profile's `binary` as a command. */
  name: string;
  /** Variables that switch the CLI's own updater off. A cached release always starts with them. */
  noUpdateEnv?: Record<string, string>;
}

/** One vendor's CLI, described; the host does the acting. A plain object, whose functions do no I/O. */
export interface Adapter {
  /** Identity and claims. */
  profile: Profile;
  /** What `plan` and `normalize` express. The host refuses a request for anything else, so nothing is dropped. */
  features: readonly Feature[];
  /** For a feature that is left out: the vendor's limit, as a sentence for the refusal. Default: its claim's note. */
  limits?: Partial<Record<Feature, string>>;
  /** The planner. */
  plan(request: TurnRequest, host: Host): Invocation | Refusal;
  /** Makes the normalizer for one turn. */
  normalize(request: TurnRequest, host: Host): Normalizer;
  /** For the bench. */
  fixture: Fixture;
  /** Stays out of the default registry until it is enabled in config or named in a command. */
  optional?: boolean;
  /** How to read the version. Default: `--version`, and the first word of stdout that looks like one. */
  version?: {
    args?: readonly string[];
    /** A value of `{scratch}` becomes an empty folder, removed afterwards, for a CLI that must write somewhere. */
    env?: Record<string, string>;
    parse?(stdout: string): string | undefined;
  };
  /** With it, harn can list the CLI's releases and install one by version. */
  npmPackage?: NpmPackage;
  /** Another name for the binary, which other products use too. It counts only if its output identifies it. */
  fallbackBinary?: { name: string; args: readonly string[]; identifies(stdout: string): boolean };
  /** Reads the vendor's settings and prerequisites. */
  inspect?(host: Host): HostFacts;
  /** How to ask the CLI about its stored login. */
  login?: Login;
  /** The compaction hooks that `harn init` wires. */
  hooks?: Hooks;
  /** How to point the CLI at a scripted model. Without it, the adapter cannot be rehearsed. */
  redirect?: Redirect;
  /** How `harn test` reads a project's setup, and keeps a command from executing. */
  guardrails?: Guardrails;
  /** The mode that scripts use, for `adapter diff` to compare. It needs `redirect`. */
  oneShot?: OneShot;
  /** How `harn mock --import` reads a conversation that the CLI stored. */
  stored?: StoredConversations;
}
