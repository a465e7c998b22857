import { join, relative } from 'node:path';
import { messageOf } from '../../base/errors/harn-error.js';
import { isWithin } from '../../base/paths.js';
import type { Adapter, Notice, PathRule, Policy } from '../../sdk/index.js';
import { decide } from '../../sdk/kit/rules/rules.js';
import { realHost } from '../../turn/host.js';
import type { TurnOptions } from '../../turn/options/types.js';
import { prepareTurn } from '../../turn/prepare.js';
import type { Move } from './worktree-settings.js';

/**
 * In a worktree, `Read(./.env)` names the worktree's file and leaves the project's open, and a rule with an absolute
 * path does the opposite. So each rule for a path in the project joins the turn's policy, for both places.
 */
export async function repeatPathRules(
  adapter: Adapter,
  turn: TurnOptions,
  move: Move,
): Promise<{ policy?: Policy; notices: Notice[] }> {
  const rules =
    (!turn.hermetic && adapter.guardrails?.pathRules?.(realHost(move.from, turn.env ?? {}))) || [];
  let { policy } = turn;
  const notices: Notice[] = [];
  const notice = ({ text }: PathRule, why: string): void => {
    notices.push({ code: 'rules_ignored', message: `For a worktree agent, the rule ${text} ${why}` });
  };
  for (const rule of rules.filter(({ path }) => isWithin(path, [move.project.cwd]))) {
    const repeated = inBothPlaces(rule, move);
    const refusal = await refusalOf(adapter, turn, repeated, rule, move);
    if (refusal) {
      notice(rule, `does not guard the project's own files. ${refusal}`);
      continue;
    }
    const stronger = Object.entries(policy ?? {}).filter(([, decision]) => decision === 'deny');
    policy = { ...policy, ...repeated, ...Object.fromEntries(stronger) };
    if (rule.needsSandbox && !turn.sandbox)
      notice(
        rule,
        "guards the project's own files only from commands that name them. Give the agent a sandbox.",
      );
  }
  return { policy, notices };
}

function inBothPlaces({ kind, decision, path }: PathRule, { project, worktree }: Move): Policy {
  const literal = (folder: string): string => folder.replace(/[\\*?[\]{}()!]/g, '\\$&');
  const places = [project.cwd, worktree].map((top) => join(literal(top), relative(project.cwd, path)));
  return Object.fromEntries(places.map((place) => [`${kind}:${place}`, decision]));
}

async function refusalOf(
  adapter: Adapter,
  { prompt, env = {}, sandbox, writableRoots }: TurnOptions,
  policy: Policy,
  { kind }: PathRule,
  { to: cwd, worktree }: Move,
): Promise<string | undefined> {
  // The worktree usually lies within the project.
  if (decide(policy, { kind, name: '', paths: [worktree] }, realHost(cwd, env)))
    return 'It would close the whole worktree too.';
  return prepareTurn(adapter, { prompt, cwd, env, sandbox, writableRoots, policy }).then(
    () => undefined,
    messageOf,
  );
}
