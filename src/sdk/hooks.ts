import type { Host } from './adapter.js';

/** One hook's place in the vendor's settings. */
export interface HookSlot {
  /** The keys that lead to a list of hooks, such as `['hooks', 'PreCompact']`. */
  path: readonly string[];
  /** The item to add to that list. It must hold `command`, a shell command line, as it is. */
  entry(command: string): Record<string, unknown>;
}

/** The compaction hooks that `harn init` puts into a vendor's project settings. The host does the editing. */
export interface Hooks {
  /** A JSON file, relative to the project's root. */
  file: string;
  /** Top-level keys without which the vendor would not read that file. */
  required?: Record<string, unknown>;
  /** What the vendor's parser forgives. `init` warns of anything else in the file that is not plain JSON in UTF-8. */
  tolerates?: readonly ('comments' | 'trailing-commas' | 'bom' | 'utf-16')[];
  /** Runs before a compaction, and stores a checkpoint. */
  before?: HookSlot;
  /** Runs afterwards, and prints that checkpoint once. Leave it out where the vendor takes no context from a hook. */
  after?: HookSlot & {
    /** What to print so that `context` reaches the agent. Default: the text itself. */
    reply?(context: string): string;
  };
  /** The field that names the conversation, in the JSON object that a hook gets on stdin. */
  sessionField: string;
  /** What `init` always says, such as that the vendor runs no hook until it is trusted. */
  note?: string;
  /** Why wired hooks would not run on this machine, to follow "Wired, but". `host.cwd` is the project's root. */
  obstacle?(host: Host): string | undefined;
}
