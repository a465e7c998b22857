import * as z from 'zod';
import type { Host, KeyPath, Reach, SetupFile, SetupRule } from '../../../sdk/index.js';
import { fields, intent, setup } from '../../../sdk/kit/index.js';
import { matchesCommand } from '../rules/commands.js';
import { pathMatcher, pathsFor } from '../rules/paths.js';
import { patternOf } from '../rules/patterns.js';
import type { Place } from '../rules/reading.js';
import { type Found, listOr, objectOr, partAt, valueAt } from './parts.js';

const strings = fields.listOf(z.string());

/** An entry is a path, or an object with one or several. */
const pathsIn = (entry: unknown): string[] => strings.parse([objectOr(entry).path ?? entry].flat());

/** Here one slash starts at the machine's root, unlike in a permission rule. */
const asRulePath = (path: string): string =>
  path
    .replace(/^\/(?!\/)/, '//')
    .replace(/^~$/, '~/')
    .replace(/^\.$/, './');

export function lackOfSandbox({ platform, hasProgram }: Host): string | undefined {
  const missing = platform === 'linux' ? ['bwrap', 'socat'].filter((name) => !hasProgram(name)) : [];
  if (missing.length === 0) return undefined;
  return `This machine lacks ${missing.join(' and ')}, so Claude Code runs commands without its sandbox.`;
}

export function readSandbox(settings: readonly SetupFile[], place: Place): Found {
  const { host } = place;
  const last = (...path: string[]): SetupFile | undefined =>
    settings.findLast((file) => valueAt(file, ['sandbox', ...path]) !== undefined);
  const all = (...path: string[]): string[] =>
    settings.flatMap((file) => listOr(valueAt(file, path)).flatMap(pathsIn));
  const source = last('enabled') ?? last();
  if (!source) return {};
  const untried = (reason: string): Found => ({
    others: [partAt(source, ['sandbox'], 'the sandbox', reason)],
  });
  const entry = { file: source.file, line: source.lineOf(['sandbox', 'enabled']) };
  const enabled = valueAt(source, ['sandbox', 'enabled']);
  if (enabled === undefined)
    return untried('Nothing in the project switches it on: that takes "enabled": true.');
  if (!enabled) return { sandboxes: [{ ...entry, text: 'sandbox.enabled: false', withholds: [] }] };
  const lack = lackOfSandbox(host);
  if (lack) return untried(lack);

  const opens = (paths: string[]) => (path: string) =>
    paths.some((each) => pathMatcher(asRulePath(each), 'allow', place)(path));
  const writable = [
    ...all('sandbox', 'filesystem', 'allowWrite'),
    ...all('sandbox', 'filesystem', 'allow'),
    ...all('permissions', 'additionalDirectories'),
    ...all('permissions', 'allow').flatMap((rule) => /^Edit\(((?:~|\/)\/.*)\)$/.exec(rule)?.[1] ?? []),
  ];
  const hosts = all('sandbox', 'network', 'allowedDomains');
  const isLoopbackOpen =
    host.platform === 'darwin' &&
    settings.some((file) => valueAt(file, ['sandbox', 'network', 'allowLocalBinding']));
  const withholds: Reach[] = [
    ...(hosts.includes('*') || isLoopbackOpen ? [] : ['network' as const]),
    ...(opens(writable)('~/example') ? [] : ['write ~/' as const]),
  ];
  const isReadable = opens(all('sandbox', 'filesystem', 'allowRead'));
  const entries = (...path: string[]) =>
    settings.flatMap((file) =>
      strings.parse(valueAt(file, path)).map((value, at) => ({
        value,
        entry: {
          file: file.file,
          line: file.lineOf([...path, at]),
          text: `${path.join('.')} ${value}`,
          undo: setup.change(file.file, `remove ${value} from ${path.join('.')}`, (now) =>
            setup.replace(now, path, value, []),
          ),
        },
      })),
    );
  const exclusions = entries('sandbox', 'excludedCommands').map(
    ({ value, entry }): SetupRule => ({
      ...entry,
      decision: 'allow',
      example: { kind: 'run', subject: value.replace(/[: ]?\*$/, '') },
      covers: ({ kind, subject }) =>
        kind === 'run' && (matchesCommand(value, subject) || subject.startsWith(`${value} `)),
    }),
  );
  const openings = [
    ...entries('sandbox', 'filesystem', 'allowWrite'),
    ...entries('permissions', 'additionalDirectories'),
  ].map(({ value, entry }) => ({
    ...entry,
    opens: (need: Reach) =>
      need.startsWith('write ~/') && opens([value])(need.slice('write '.length).replace(/\/$/, '/example')),
  }));
  return {
    sandboxes: [
      {
        ...entry,
        text: 'sandbox.enabled: true',
        undo: setup.change(
          (last('autoAllowBashIfSandboxed') ?? source).file,
          'have commands in the sandbox ask as others do',
          (now) => setup.set(now, ['sandbox', 'autoAllowBashIfSandboxed'], false),
        ),
        withholds,
        hosts,
        ...(exclusions.length > 0 && { exclusions }),
        ...(openings.length > 0 && { openings }),
      },
    ],
    rules: settings.flatMap((file) => closedPaths(file, place, isReadable)),
  };
}

const LISTS = [
  ['filesystem', 'denyRead'],
  ['filesystem', 'denyWrite'],
  ['filesystem', 'deny'],
  ['credentials', 'files'],
];

function closedPaths(source: SetupFile, place: Place, isReadable: (path: string) => boolean): SetupRule[] {
  return LISTS.flatMap((keys) =>
    listOr(valueAt(source, ['sandbox', ...keys])).flatMap((entry, index) => {
      const at: KeyPath = ['sandbox', ...keys, index];
      const kind = keys[1] === 'denyWrite' || objectOr(entry).access === 'write' ? 'write' : 'read';
      return pathsIn(entry).map((path): SetupRule => {
        const {
          meant: [meant = path],
          reason,
        } = intent.mend(
          intent.variables(path, place),
          [['Here one slash starts at the root of the machine.', fromProject]],
          place,
        );
        const [subject = ''] = pathsFor(asRulePath(meant), place);
        const isOpened = kind === 'read' && isReadable(subject) && /^(~|\/)\/?$|\*/.test(path);
        const isLost =
          kind === 'write' && place.host.platform === 'linux' && /[*?[]/.test(path.replace(/\/\*\*$/, ''));
        return {
          file: source.file,
          line: source.lineOf(at),
          text: `sandbox.${keys.join('.')} ${path}`,
          decision: 'deny',
          // All of the home or the machine is closed only with exceptions.
          patterns:
            /^(~|\/)\/?$/.test(meant) || source.file.endsWith('.local.json')
              ? []
              : [patternOf(`${kind === 'read' ? 'Read' : 'Edit'}(${asRulePath(meant)})`, place.host)].flat(),
          example: isOpened ? `allowRead opens ${subject} again.` : { kind, subject, byCommand: true },
          defect: reason
            ? {
                reason,
                instead: meant,
                mend: setup.change(source.file, `write ${path} as ${meant}`, (now) =>
                  setup.replace(now, at.slice(0, -1), path, [meant]),
                ),
              }
            : isLost
              ? { reason: 'On Linux the sandbox ignores a path with a wildcard in denyWrite.' }
              : undefined,
        };
      });
    }),
  );
}

function fromProject(path: string, place: Place): string {
  const { host } = place;
  const [, first = ''] = /^\/([^/]+)/.exec(path) ?? [];
  const isOwn = host.listFolder(host.cwd).includes(first) && !host.listFolder('/').includes(first);
  return isOwn && !intent.meansRoot(path, place) ? `.${path}` : path;
}
