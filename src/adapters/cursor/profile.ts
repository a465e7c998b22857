import type { Profile } from '../../sdk/index.js';
import { claims } from '../../sdk/kit/index.js';

const { partial, supported, unsupported } = claims;

export const profile: Profile = {
  id: 'cursor',
  displayName: 'Cursor Agent',
  binary: 'cursor-agent',
  installHint: 'Install it from: https://cursor.com/cli',
  loginHint: 'Log in with: cursor-agent login',
  effortValues: [],
  billingVariables: ['CURSOR_API_KEY', 'CURSOR_AUTH_TOKEN'],
  note:
    "Built from Cursor's documentation and tested with a fake program; the real CLI has never been run. " +
    'It cannot run without --trust, which lets it edit files even when no policy is given. ' +
    'harn test and harn audit cannot try it, but hold the other agents to the denials in .cursor/cli.json.',
  capabilities: {
    invocation: supported(),
    modelSelection: supported('Ids depend on the account, and are never rewritten.'),
    effortSelection: unsupported('Choose a model id that names the effort.'),
    maxTurns: unsupported(),
    finalResult: supported(),
    sessionId: supported(),
    cost: partial('Tokens but no money. Whether they add up across a resume is uncertain.'),
    toolEvidence: supported(),
    policyMapping: partial(
      'Allow for shell is --force, which approves every other tool too. Deny for edit is --mode ask. Deny for shell ' +
        "leaves out --force, so Cursor's own allow list still applies. Ask, and any rule for web, is refused.",
    ),
    filesystemPolicyProjection: {
      support: 'unknown',
      note: 'What its --sandbox confines is uncertain, so a sandbox is refused.',
    },
    streaming: unsupported('The adapter hands back a finished result.'),
    steering: unsupported(),
    resume: supported('An unknown id may start a new chat under that id.'),
    preCompactionSignal: {
      support: 'unknown',
      note: 'Whether its preCompact hook fires in print mode is uncertain.',
    },
  },
};
