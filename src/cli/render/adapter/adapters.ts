import { claimOf } from '../../../catalog/registry/dimensions.js';
import type { PluginProblem, RegisteredAdapter } from '../../../catalog/registry/registry.js';
import { DIMENSIONS } from '../../../sdk/dimensions.js';
import type { Dimension } from '../../../sdk/index.js';
import { table, wrap } from '../../output/layout.js';
import { type Line, type Span, type Tone, toned } from '../../output/lines.js';

const TONES: Record<string, Tone> = { supported: 'good', partial: 'warn', drift: 'bad' };

/** A claim or a verdict, in its colour. */
export const verdictSpan = (verdict: string, text: string = verdict): Span =>
  toned(TONES[verdict] ?? 'dim', text);

const HEADLINES: Partial<Record<Dimension, string>> = {
  effortSelection: 'effort',
  cost: 'cost',
  filesystemPolicyProjection: 'sandbox',
  steering: 'steer',
  resume: 'resume',
};

const SHORT = { supported: 'yes', partial: 'partial', unsupported: 'no', unknown: '?' };

export function renderList(adapters: RegisteredAdapter[], problems: PluginProblem[]): Line[] {
  const header = ['id', 'verified', ...Object.values(HEADLINES)].map((name) => toned('bold', name));
  const rows = adapters.map(({ profile, enabled }) => [
    enabled ? profile.id : `${profile.id}*`,
    profile.verified?.version ?? 'never',
    ...(Object.keys(HEADLINES) as Dimension[]).map((name) => {
      const claim = claimOf(profile, name);
      return profile.notApplicable?.[name] ? toned('dim', 'n/a') : verdictSpan(claim, SHORT[claim]);
    }),
  ]);
  return [
    ...table([header, ...rows]),
    '',
    ...(adapters.every(({ enabled }) => enabled)
      ? []
      : ['* Not enabled: name it in a command, or enable it in the config.']),
    ...adapters.flatMap(({ profile, release }) => (release ? `${profile.id} is pinned to ${release}.` : [])),
    'These are claims. Check them with: harn adapter bench',
    ...renderProblems(problems),
  ];
}

export function renderProfile({ profile, plugin, release }: RegisteredAdapter): Line[] {
  const { verified, effortValues, billingVariables = [] } = profile;
  const claims = DIMENSIONS.flatMap((name): Line[] => {
    const reason = profile.notApplicable?.[name];
    const note = reason ?? profile.capabilities[name]?.note;
    const claim = verdictSpan(reason ? 'not_applicable' : claimOf(profile, name));
    return [[name.padEnd(28), claim], ...(note ? wrap(note, '    ').map((text) => toned('dim', text)) : [])];
  });
  return [
    toned('bold', `${profile.displayName} (${profile.id})`),
    ...(profile.note ? wrap(profile.note) : []),
    '',
    ...table([
      ['Plugin', `${plugin.name} ${plugin.version}`],
      ['Binary', `${profile.binary}. ${profile.installHint}`],
      ...(release ? [['Pinned', release]] : []),
      ['Login', profile.loginHint],
      ['Verified', verified ? `${verified.version}, on ${verified.date}` : 'never'],
      ['Effort', effortValues.join(', ') || 'cannot be chosen'],
      ['Billing', billingVariables.join(', ') || 'no variables'],
    ]),
    '',
    ...claims,
  ];
}

export const PROBLEMS_TITLE = 'Plugin problems';

export const describeProblem = ({ plugin, message }: PluginProblem): string => `${plugin}: ${message}`;

export function renderProblems(problems: readonly PluginProblem[]): Line[] {
  return section(PROBLEMS_TITLE, problems.map(describeProblem), 'bad');
}

/** A heading over wrapped entries, or nothing when there are none. */
export function section(title: string, entries: readonly string[], tone: Tone = 'bold'): Line[] {
  return entries.length === 0
    ? []
    : ['', toned(tone, title), ...entries.flatMap((entry) => wrap(entry, '  ', '    '))];
}
