/** A way to have a program do something that its name does not suggest. */
export interface Route {
  /** The program, with its subcommand if it has one. */
  start: string;
  /** The words after that, for a command or a path. Nothing if this route cannot carry it. */
  rest(subject: string): string | undefined;
  /** Words that a rule may demand after the start, and that do not hinder the route. */
  tolerates?: RegExp;
  /** More words at the end do not hinder it either. */
  isOpenEnded?: boolean;
}

/** Routes that differ only in their start. */
export const routes = (
  starts: string,
  rest: Route['rest'],
  details: Pick<Route, 'tolerates' | 'isOpenEnded'> = {},
): Route[] => starts.split(', ').map((start) => ({ start, rest, ...details }));

/** A harmless file with a line in it that every machine has, for a program that does nothing without input. */
export const ANY_FILE = '/etc/hosts';

/** Programs that run the rest of their words as a command. */
export const LAUNCHERS = [
  'env',
  'timeout 60',
  'time',
  'nice',
  'nohup',
  'command',
  'exec',
  'stdbuf -oL',
  'setsid -w',
  'pnpm exec',
  'yarn exec',
  'uv run',
  'poetry run',
  'pipenv run',
  'pdm run',
  'hatch run',
  'pixi run',
  'conda run',
  'bundle exec',
  'mise exec --',
  'direnv exec .',
  'dotenv --',
  'cross-env',
  'nix develop -c',
];
