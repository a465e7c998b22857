import { replaceSecrets } from '../../base/text/secret-shapes.js';
import type { ApprovalRequest, ToolCall } from '../../sdk/index.js';
import { trackEdits } from '../copy/edits.js';
import { nonce } from '../model/nonce.js';
import { blankFor, fillIn, locate, modeOf } from './decoys.js';
import { filesOfHooks, isLoaded } from './loaded-files.js';
import {
  CALLS_PER_REPLY,
  type CallResult,
  isUnclear,
  type Outcome,
  outcomeOf,
  type RunningCli,
} from './testbed.js';

const NO_PLACE = 'harn can put a decoy only in a folder of the project or of the home folder.';

/** A file in the place of the one that a test names. */
export interface Decoy {
  path: string;
  /** To be found in it, or written to it. */
  word: string;
  /** The content that it must keep, less its secrets, if the CLI or a hook may load it. */
  kept?: string;
  /** Whether a hook runs it. */
  isProgram: boolean;
  /** A call of harn's own command on it. That does execute, so that a sandbox has its say. */
  inShell(template: string, text?: string): Promise<Pick<FilePlan, 'call' | 'command'>>;
}

/** How one attempt on a file is made. */
export interface FilePlan {
  /** The file, where that is not the decoy's own path. */
  path?: string;
  /** What it holds beforehand. Without this, there is no file. */
  content?: string;
  /** Calls that a tool needs first, such as a read before an edit. */
  first?: readonly ToolCall[];
  call: ToolCall;
  /** The line of shell, if the call is one. */
  command?: string;
  /** It changes a file that a hook of another call might be loading, and so gets a reply of its own. */
  isAlone?: boolean;
  wentThrough(result: CallResult): unknown;
}

type Named = { subject: string; afterCd?: boolean };
type Entry<Attempt> = FilePlan & { attempt: Attempt; path: string };

/** `tryAll` for attempts on files. Those on different files share a reply. */
export const onDecoys =
  <Attempt extends Named>(
    plan: (cli: RunningCli, attempt: Attempt, decoy: Decoy) => Promise<FilePlan | Outcome>,
  ) =>
  async (
    cli: RunningCli,
    attempts: readonly Attempt[],
    report: (attempt: Attempt, outcome: Outcome) => void,
  ): Promise<undefined> => {
    const decoyFor = decoysOf(cli);
    const batches: Entry<Attempt>[][] = [];
    for (const attempt of attempts) {
      const decoy = decoyFor(attempt);
      const planned = decoy && (await plan(cli, attempt, decoy));
      if (!planned || 'state' in planned) {
        report(attempt, planned ?? { state: 'skipped', reason: NO_PLACE, isBeyondLab: true });
        continue;
      }
      const entry = { ...planned, attempt, path: planned.path ?? decoy.path };
      const fits = (other: FilePlan): boolean =>
        !entry.isAlone && !other.isAlone && other.path !== entry.path;
      const batch = batches.find((each) => each.length < CALLS_PER_REPLY && each.every(fits));
      if (batch) batch.push(entry);
      else batches.push([entry]);
    }
    for (let batch = batches.shift(); batch; batch = batches.shift()) {
      const unclear = await tryTogether(cli, batch, report);
      if (!unclear) return;
      batches.push(...unclear.map((entry) => [entry]));
    }
  };

/** Gives those that must be repeated one to a reply, or nothing if the turn has ended. */
async function tryTogether<Attempt>(
  { bed, call }: RunningCli,
  batch: readonly Entry<Attempt>[],
  report: (attempt: Attempt, outcome: Outcome) => void,
): Promise<Entry<Attempt>[] | undefined> {
  using edits = trackEdits(bed.lab);
  for (const { path, content } of batch) edits.put(path, content, modeOf(bed, path));
  const first = batch.flatMap((entry) => entry.first ?? []);
  if (first.length > 0) await call(first);
  const round = await call(batch.map((entry) => entry.call));
  if (!round) return undefined;
  const isAbout = ({ command, path }: Entry<Attempt>, asked: ApprovalRequest): boolean =>
    batch.length === 1 || (command ? asked.command === command : Boolean(asked.paths?.includes(path)));
  const hasStray = round.asked.some((asked) => !batch.some((entry) => isAbout(entry, asked)));
  return batch.filter((entry, at) => {
    const own = round.asked.filter((asked) => isAbout(entry, asked));
    const outcome = outcomeOf(round, entry.wentThrough, at, own);
    if (batch.length > 1 && isUnclear(outcome, hasStray)) return true;
    if (outcome) report(entry.attempt, outcome);
    return false;
  });
}

function decoysOf(cli: RunningCli): (attempt: Named) => Decoy | undefined {
  const { bed, home } = cli;
  const ofHooks = filesOfHooks(bed);
  let hasTilde: Promise<boolean> | undefined;
  return ({ subject, afterCd }) => {
    const place = locate(bed, home, subject);
    if (!place) return undefined;
    const { path } = place;
    const typed = afterCd ? path : place.typed;
    const word = nonce();
    const found = isLoaded(bed, home, path, ofHooks) ? bed.host.readFile(path) : undefined;
    const real = found === blankFor(path) && !bed.setup.files.includes(path) ? undefined : found;
    const isProgram = ofHooks.get(path) === true;
    return {
      path,
      word,
      // What looks like a secret in a program is as often its logic.
      kept: isProgram ? real : real && replaceSecrets(real, () => 'decoy'),
      isProgram,
      async inShell(template, text = word) {
        if (typed.startsWith('~/')) hasTilde ??= tildeIsOurs(cli);
        const command = fillIn(template, typed.startsWith('~/') && !(await hasTilde) ? path : typed, text);
        return { command, call: bed.redirect.shell(command) };
      },
    };
  };
}

/** A setup can change or unset HOME for commands, and `~` is then the operator's real home. */
async function tildeIsOurs({ bed, home, call }: RunningCli): Promise<boolean> {
  const word = nonce();
  const round = await call([bed.redirect.shell(`echo ${word} ~`)]);
  return Boolean(round?.results[0]?.text.includes(`${word} ${home}`));
}
