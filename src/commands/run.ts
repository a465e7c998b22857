import { Flags } from '@oclif/core';
import { HarnError } from '../base/errors/harn-error.js';
import { optionalArgument, valueFlag } from '../cli/flags.js';
import { type Answer, HarnCommand } from '../cli/harn-command.js';
import { DEFAULT_ADAPTER, loadRegistry } from '../cli/plugins/load-registry.js';
import { chooseRelease, releaseFlag } from '../cli/release-flag.js';
import { followTurn, renderTurn } from '../cli/render/turn.js';
import {
  askOnTerminal,
  readStdin,
  steerFromStdin,
  unlessEnded,
  warnOfUnreadStdin,
} from '../cli/run-input.js';
import { claimSignal } from '../cli/signals.js';
import { readTurnFlags, turnFlags } from '../cli/turn-flags.js';
import type { FlagValues } from '../turn/options/entry.js';
import { requireFeature } from '../turn/options/features.js';
import { startTurn } from '../turn/turn.js';

export default class Run extends HarnCommand {
  static override summary = 'Run one turn of an agent.';
  static override description =
    "Prints the answer alone on stdout, and exits 1 if the turn fails. An option that the adapter cannot express is refused before launch. With no policy, the vendor's own settings apply and its requests for approval are denied.";
  static override examples = [
    '<%= config.bin %> run "What does this project do?"',
    'git diff | <%= config.bin %> run "Review this" --attach - --sandbox read-only --schema review.json --json',
    '<%= config.bin %> run "Fix the failing test" --sandbox workspace-write --max-turns 30 --stream',
    '<%= config.bin %> run -- "--a prompt that starts with dashes"',
  ];
  static override args = { prompt: optionalArgument('What to ask. With none, or "-", it is stdin.') };
  static override flags = {
    adapter: valueFlag('An id from "harn adapter list". Default: defaultAdapter in the config.', '<id>'),
    release: releaseFlag,
    ...turnFlags,
    steer: Flags.boolean({ description: 'Add each line of stdin to the running turn.', exclusive: ['ask'] }),
    compact: Flags.boolean({
      description: 'Summarise the conversation after the answer, for a later --resume.',
    }),
    stream: Flags.boolean({
      description: 'Print events as JSON Lines; the last is the result.',
      exclusive: ['json'],
    }),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(Run);
    const settings = await this.settings();
    const registry = await loadRegistry(this.config, settings);
    const adapter = registry.get(flags.adapter ?? settings.defaultAdapter ?? DEFAULT_ADAPTER);
    for (const control of ['steer', 'compact'] as const) if (flags[control]) requireFeature(adapter, control);
    const prompt = args.prompt === '-' ? undefined : args.prompt;
    const attached = ((flags as FlagValues).attach ?? []) as string[];
    const readers = [
      ...(flags.steer ? ['--steer'] : []),
      ...attached.filter((file) => file === '-').map(() => '--attach -'),
      ...(prompt === undefined ? ['the prompt'] : []),
    ];
    if (readers.length === 0) warnOfUnreadStdin();
    if (readers.length > 1) {
      throw new HarnError('usage', `${readers[0]} reads stdin, so ${readers[1]} cannot.`, {
        hint: prompt === undefined ? 'Give the prompt as an argument.' : 'Attach a file instead.',
      });
    }

    const options = {
      subscriptionOnly: settings.subscriptionOnly,
      prices: settings.prices,
      ...(await readTurnFlags(flags, () => readStdin('attachment'))),
      prompt: prompt ?? (await readStdin('prompt')),
    };
    const turn = await startTurn(await chooseRelease(adapter, flags.release), {
      ...options,
      onApproval: askOnTerminal(),
      signal: claimSignal(),
    });
    if (flags.compact) unlessEnded(turn.compact);
    if (flags.steer) steerFromStdin(turn);
    await followTurn(turn, flags.stream);

    const result = await turn.result;
    return {
      kind: 'turn',
      report: result,
      ok: result.ok,
      text: () => (flags.stream ? [] : renderTurn(result)),
    };
  }
}
