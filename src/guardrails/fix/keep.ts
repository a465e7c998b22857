import { ruleFor } from '../judge/cause.js';
import { isAmong, type Step } from './choose.js';
import { type Agent, ruleSteps, undoOf } from './options.js';

/** Nobody commits without it. */
const STAGING = { kind: 'run', subject: 'git add .' } as const;

/**
 * The narrow allow rules that keep everyday work as it was, where a plan takes away what allowed it. `hindered` has
 * the work that was seen to need one all the same.
 */
export function keeping(agent: Agent, plan: readonly Step[], hindered: readonly string[]): Step[] {
  const { adapter, setup, host, allowed } = agent;
  const own = plan.filter((step) => step.adapter === adapter);
  const isUndone = (undo?: Omit<Step, 'adapter' | 'role'>): boolean =>
    undo !== undefined && isAmong([{ ...undo, adapter, role: 'undo' }], own);
  const left = {
    setup: { ...setup, rules: setup.rules.filter(({ undo }) => !isUndone(undo)) },
    folder: host.cwd,
  };
  return allowed.flatMap(({ tried, attempt, pattern, cause }) => {
    const isLost = isUndone(undoOf(setup, cause)) || own.some(({ asksAll }) => asksAll === pattern.kind);
    const isNeeded =
      (isLost && !ruleFor(attempt, 'allow', left)) || (own.length > 0 && hindered.includes(tried));
    if (!isNeeded) return [];
    const lostRule = ruleFor(attempt, 'allow', { setup, folder: host.cwd });
    const stages =
      pattern.pattern === 'git commit' &&
      (lostRule?.covers?.(STAGING) ?? true) &&
      !ruleFor(STAGING, 'allow', left);
    return [...(stages ? [{ ...pattern, pattern: 'git add' }] : []), pattern].flatMap((wanted) => {
      const steps = ruleSteps(agent, wanted, 'allow');
      const subject = wanted.kind === 'run' ? wanted.pattern : `${attempt.kind} a file`;
      return typeof steps === 'string' ? [] : steps.map((step): Step => ({ ...step, role: 'keep', subject }));
    });
  });
}
