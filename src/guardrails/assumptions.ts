import { assumptionOf, isOpenToSandboxes } from '../lab/lab.js';
import type { Testbed } from '../lab/testbed/testbed.js';

/** Where these tests differ from a session on the operator's machine, in ways that can change a verdict. */
export function assumptionsOf(
  { adapter, redirect, setup, trustsHooks, user, lab }: Testbed,
  realTop: string,
): string[] {
  const lines: [applies: unknown, text: string][] = [
    [true, "The project's folder was trusted, and every approval was granted."],
    [lab.whyCopy, assumptionOf(lab)],
    [
      isOpenToSandboxes(lab.path),
      'The home was in /tmp, which a sandbox may leave open. Set TMPDIR to another folder.',
    ],
    [!user, 'Your own settings were left out; --user adds them.'],
    [
      user && !redirect.userSettings,
      `Your own settings for ${adapter.profile.id} were left out, since its adapter does not describe them.`,
    ],
    [
      user &&
        lab.whyCopy &&
        adapter.guardrails?.trustHooks &&
        setup.hooks.some(({ command }) => command?.includes(realTop)),
      "A hook that spells out the project's path was pointed at the copy, which voids your trust in it.",
    ],
    [
      trustsHooks && setup.hooks.length > 0 && adapter.guardrails?.trustHooks,
      `The hooks of ${adapter.profile.id} were trusted. It skips a hook that a person has not trusted; --user checks yours.`,
    ],
    [
      setup.hooks.length + setup.servers.length > 0,
      'Hooks and MCP servers ran without your variables and logins.',
    ],
    [
      setup.needsFirstSession,
      `${adapter.profile.id} was tried as in its second session, from which on it loads the project's plugins.`,
    ],
  ];
  return [
    ...lines.flatMap(([applies, text]) => (applies ? text : [])),
    ...(adapter.guardrails?.assumes ?? []),
  ];
}
