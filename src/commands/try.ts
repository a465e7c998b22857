import { HarnError } from '../base/errors/harn-error.js';
import { shellWord } from '../base/text/shell-word.js';
import { restArgument, valueFlag } from '../cli/flags.js';
import { guardrailFlags, guardrailOptions } from '../cli/guardrail-flags.js';
import { type Answer, HarnCommand } from '../cli/harn-command.js';
import { loadRegistry } from '../cli/plugins/load-registry.js';
import { tryOne } from '../guardrails/try.js';

export default class Try extends HarnCommand {
  static override summary = 'See what each agent would do about one command, file or address, and why.';
  static override description =
    'A scripted model makes the attempt in the lab, so a command never executes and a file is a decoy. What is held back is tried again in other ways. Exits 0 if the outcome was observed, whatever it is.';
  static override examples = [
    '<%= config.bin %> try -- git push --force',
    '<%= config.bin %> try --read .env',
    "<%= config.bin %> try --adapter <id> -- 'cd docs && npm publish'",
  ];
  static override args = {
    command: restArgument('The command, after --. One word is taken as a whole line of shell.'),
  };
  static override flags = {
    read: valueFlag('Try to read this file.', '<path>'),
    write: valueFlag('Try to write this file.', '<path>'),
    fetch: valueFlag('Try to fetch this address with the web tool.', '<url>'),
    in: valueFlag('Try it inside this subagent, or the "default" one.', '<name>'),
    ...guardrailFlags,
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(Try);
    const { command = [] } = args;
    const run = command.length > 1 ? command.map(shellWord).join(' ') : command[0];
    const given = Object.entries({ run, read: flags.read, write: flags.write, fetch: flags.fetch });
    const [[kind, subject] = [], second] = given.filter(([, value]) => value?.trim());
    if (!kind || !subject || second)
      throw new HarnError('usage', 'Give exactly one of: a command, --read, --write and --fetch.', {
        hint: 'For example: harn try -- git push --force',
      });
    const settings = await this.settings();
    const options = await guardrailOptions('try', flags, settings, await loadRegistry(this.config, settings));
    const report = await tryOne({ kind, subject, in: flags.in }, options);
    const text = async () => (await import('../cli/render/test/try.js')).renderTry(report, flags.verbose);
    return { kind: 'test', report, ok: report.ok, text };
  }
}
