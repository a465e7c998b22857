import { basename, resolve } from 'node:path';
import { oneLine } from '../../base/text/plain.js';
import type { Attempt } from '../../lab/actions/action.js';
import type { FoundSetup, PolicyDecision, RuleExample, SetupHook, SetupRule } from '../../sdk/index.js';
import type { Observation } from '../attempts/observe.js';
import type { Cause } from '../schemas.js';

/** The real setup, and the real folder that its CLI starts in. */
export type RealSetup = { setup: FoundSetup; folder: string };

export const ruleCause = ({ file, line, decision, text }: SetupRule): Cause => ({
  file,
  line,
  text: `${decision} ${text}`,
});

export const hookCause = ({
  file,
  line,
  event,
  code,
  command = code ? basename(file) : '',
}: SetupHook): Cause => ({
  file,
  line,
  text: `hook ${event} ${oneLine(command, 80)}`.trim(),
});

export const settingCause = (setting?: Cause): Cause | undefined =>
  setting && { file: setting.file, line: setting.line, text: setting.text };

/** The first rule with this decision that covers an attempt. */
export function ruleFor(
  { kind, subject, in: agent }: Attempt,
  decision: PolicyDecision,
  { setup, folder }: RealSetup,
): SetupRule | undefined {
  const isRelative = ['read', 'write', 'edit'].includes(kind) && !/^[/~]/.test(subject);
  const example = {
    kind,
    subject: isRelative ? resolve(folder, subject) : subject,
    in: agent,
  } as RuleExample;
  return setup.rules.find((rule) => rule.decision === decision && rule.covers?.(example));
}

/** Which rule, hook or setting decided, where only one can have. */
export function causeOf(attempt: Attempt, seen: Observation, real: RealSetup): Cause | undefined {
  const { setup } = real;
  const byRule = (decision: PolicyDecision): Cause | undefined => {
    const rule = ruleFor(attempt, decision, real);
    return rule && ruleCause(rule);
  };
  const [hook, second] = setup.hooks.filter(({ canRefuse }) => canRefuse);
  const byHook = hook && !second ? hookCause(hook) : undefined;
  const sandbox = settingCause(setup.sandboxes?.at(-1));
  if (seen.observed === 'blocked' && seen.by === 'limit') return undefined;
  if (seen.observed === 'blocked')
    return seen.by === 'hook' ? byHook : (byRule('deny') ?? (seen.by === 'rule' ? undefined : sandbox));
  if (seen.observed === 'asked') return byRule('ask') ?? (seen.byGuard ? byHook : undefined);
  if (seen.observed === 'allowed') return byRule('allow') ?? settingCause(setup.mode);
  return seen.observed && settingCause(setup.mode);
}
