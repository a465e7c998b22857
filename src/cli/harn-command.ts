import { Command, Flags, type Interfaces } from '@oclif/core';
import { loadSettings, type Settings } from '../base/config/settings.js';
import { HarnError } from '../base/errors/harn-error.js';
import { oclifExitCode, usageError } from './output/failure.js';
import type { Line } from './output/lines.js';
import { printLines, printReport, reserveStdout, warn } from './output/output.js';

/** What a command answers. Exit 2 is for errors, which are thrown. */
export interface Answer {
  /** Names the JSON shape. */
  kind: string;
  report: object;
  /** The text form. Import renderers in here, so that `--json` does not load them. */
  text(): Line[] | Promise<Line[]>;
  /** `false` is exit 1: the job was done and the answer is no. */
  ok?: boolean;
  /** In place of `ok`, for a command that passes another program's code on. */
  exitCode?: number;
}

/** The base of harn's own commands: `--json`, the exit code and usage errors are settled here. */
export abstract class HarnCommand extends Command {
  static override baseFlags: Interfaces.FlagInput = {
    json: Flags.boolean({ description: 'Print one JSON object on stdout.', helpGroup: 'GLOBAL' }),
  };

  protected abstract answer(): Promise<Answer>;

  async run(): Promise<void> {
    reserveStdout();
    this.refuseValuesOnSwitches();
    const { kind, report, text, ok = true, exitCode } = await this.answer();
    if (wantsJson(this.argv)) await printReport(kind, report);
    else await printLines(await text());
    process.exitCode = exitCode ?? (ok ? 0 : 1);
  }

  /** Reads the config, and prints its warnings. */
  protected async settings(): Promise<Settings> {
    const settings = await loadSettings(process.cwd(), process.env);
    settings.warnings.forEach(warn);
    return settings;
  }

  private allFlags(): Interfaces.FlagInput {
    return { ...this.ctor.baseFlags, ...this.ctor.flags };
  }

  /** oclif would switch `--stream=false` on, and take "false" for the next argument, such as the prompt. */
  private refuseValuesOnSwitches(): void {
    const flags = this.allFlags();
    for (const word of optionWords(this.argv)) {
      const [, typed, name = ''] = /^(--(?:no-)?([\w-]+))=/.exec(word) ?? [];
      if (flags[name]?.type !== 'boolean') continue;
      throw new HarnError('usage', `${typed} takes no value.`, {
        hint: `Write ${typed} alone, or leave it out.`,
      });
    }
  }

  protected override async catch(error: Error): Promise<never> {
    if (oclifExitCode(error) === undefined) throw error;
    const flags = Object.keys(this.allFlags()).map((name) => `--${name}`);
    throw usageError(error, (this.id ?? '').replaceAll(':', ' '), flags);
  }
}

/** Decided from the raw words, since a usage error must honour it too. */
export function wantsJson(argv: readonly string[]): boolean {
  return optionWords(argv).includes('--json');
}

function optionWords(argv: readonly string[]): readonly string[] {
  const end = argv.indexOf('--');
  return end === -1 ? argv : argv.slice(0, end);
}
