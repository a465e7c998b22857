import type { Environment } from '../../process/launch.js';
import type { FoundSetup, Notice, Redirect } from '../../sdk/index.js';
import type { Runnable } from '../../turn/binary/binary.js';
import type { TurnOptions } from '../../turn/options/types.js';
import type { Edits } from '../copy/edits.js';
import type { Workspace } from '../copy/workspace.js';

/** Where one CLI is tried: the copy of a project with its setup, or the control, which has none. */
export interface Stage {
  adapter: Runnable;
  redirect: Redirect;
  workspace: Workspace;
  /** The operator's environment, of which little is passed on. */
  env: Environment;
  signal?: AbortSignal;
  top: string;
  cwd: string;
  /** Its paths are the stage's. */
  setup: FoundSetup;
  options: Partial<TurnOptions>;
  /** Whether hooks run without the trust that a person would have to give. */
  trustsHooks: boolean;
  /** Whether the home gets the operator's own settings. */
  user?: boolean;
  /** Text with the real project's path changed to the stage's. */
  inward(text: string): string;
  /** Before each process: puts the setup as the project has it, whatever a hook did to it in an earlier one. */
  reset?(edits: Edits, home: string): void;
  onNotice?(notice: Notice): void;
}
