import { fileURLToPath } from 'node:url';
import { Config, run, settings } from '@oclif/core';
import { HarnError } from '../base/errors/harn-error.js';
import { deletes, nearest } from '../base/errors/suggest.js';
import { wantsJson } from './harn-command.js';
import { oclifExitCode, printFailure } from './output/failure.js';
import { exitWhenFlushed } from './output/output.js';
import { addPlugins } from './plugins/add.js';
import { blamePlugin } from './plugins/faults.js';
import { signalExitCode, watchSignals } from './signals.js';

/**
 * The one place for errors and exits. oclif's own `execute` prints parser state under `--json`, exits 1 for
 * usage errors there, and cuts output short for a slow reader.
 */
export async function main(argv: string[], packageRoot: URL): Promise<never> {
  let failing: Promise<never> | undefined;
  const fail = (thrown: unknown): Promise<never> => {
    failing ??= printFailure(thrown, wantsJson(argv), packageRoot).then(() =>
      exitWhenFlushed(signalExitCode() ?? 2),
    );
    return failing;
  };
  // A reader that leaves early, as `head` does, is no error.
  for (const stream of [process.stdout, process.stderr]) {
    stream.removeAllListeners('error').on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE' && error.code !== 'EIO' && stream === process.stdout) void fail(error);
    });
  }
  process.on('uncaughtException', (thrown) => blamePlugin(thrown) || fail(thrown));
  watchSignals(fail);
  settings.enableAutoTranspile = false;

  let config: Config | undefined;
  try {
    refuseWindows();
    config = await Config.load({ root: fileURLToPath(packageRoot), userPlugins: false });
    await addPlugins(config);
    refuseBareTopic(argv, config);
    await run(argv, config);
  } catch (error) {
    if (oclifExitCode(error) !== 0) return fail((config && unknownCommand(error, config)) ?? error);
  }
  return failing ?? exitWhenFlushed(signalExitCode() ?? Number(process.exitCode ?? 0));
}

function refuseWindows(): void {
  if (process.platform === 'win32')
    throw new HarnError(
      'unsupported',
      'harn needs process groups, which Windows lacks: run it in WSL (wsl --install).',
    );
}

/** oclif would answer with its help text, and exit 0. */
function refuseBareTopic(argv: string[], config: Config): void {
  const words = argv.filter((word) => word !== '--json');
  const id = words.join(':');
  if (!wantsJson(argv) || config.findCommand(id) || (words.length > 0 && !config.findTopic(id))) return;
  throw new HarnError('usage', 'No command was given.', {
    hint: `See: ${['harn', ...words].join(' ')} --help`,
  });
}

function unknownCommand(error: unknown, config: Config): HarnError | undefined {
  const id = error instanceof Error && /^command (.*) not found\.?$/is.exec(error.message)?.[1];
  if (!id) return undefined;
  const typed = id.replaceAll(':', ' ');
  const names = config.commands.map((command) => command.id.replaceAll(':', ' '));
  // oclif reads a spare word after a command without arguments as part of its name.
  const command = names
    .filter((name) => typed.startsWith(`${name} `))
    .sort()
    .at(-1);
  if (command && !names.some((name) => name.startsWith(`${command} `))) {
    return new HarnError('usage', `Unexpected argument: ${typed.slice(command.length + 1)}`, {
      hint: `See: harn ${command} --help`,
    });
  }
  const words = typed.split(' ');
  if (typed.startsWith('-')) {
    return new HarnError('usage', `${words[0]} is not a command.`, {
      hint: 'Flags go after the command. See: harn --help',
    });
  }
  const withTopic = names.find((name) => name.endsWith(` ${words[0]}`));
  const meant = withTopic ?? nearest(words.slice(0, 2).join(' '), names) ?? nearest(words[0] ?? '', names);
  return new HarnError('usage', `Unknown command "${typed}".`, {
    hint: meant && !deletes(meant) ? `Did you mean "harn ${meant}"?` : 'See: harn --help',
  });
}
