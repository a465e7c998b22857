import { redirect } from './redirect.js';

const SETTINGS = '.agent/settings.json';

/**
 * What `harn test`, `try`, `audit` and `fix` need besides the redirect. The toy CLI has one kind of guard:
 * `{ "permissions": { "deny": ["git push"] } }` refuses each command that starts with those words.
 * @param {import('harn/sdk').Helpers} helpers
 * @returns {import('harn/sdk').Guardrails}
 */
export const guardrails = ({ setup, parts }) => ({
  setup(host) {
    const files = setup.find(host, [host.cwd], [SETTINGS]).map(setup.open);
    const rules = files.flatMap((file) =>
      setup.rules(file, (text) => ({
        // Something that an agent would really type.
        example: { kind: 'run', subject: `${text} example` },
        covers: ({ kind, subject }) => kind === 'run' && `${subject} `.startsWith(`${text} `),
      })),
    );
    return {
      files: files.map(({ file }) => file),
      rules,
      hooks: [],
      servers: [],
      instructions: [],
      // Nothing is left out in silence. A sentence in the place of a defect would list a part as untried.
      others: files.flatMap((file) =>
        Object.keys(Object(file.value))
          .filter((key) => key !== 'permissions')
          .map((key) => parts.partAt(file, [key], `the key ${key}`, { reason: 'The CLI ignores it.' })),
      ),
    };
  },
  // harn puts a program that runs nothing in `folder`, and sends no command until a harmless one has reached it.
  standIn: ({ folder }) => ({
    name: 'sh',
    invoke: (invocation) => ({ ...invocation, env: { ...invocation.env, AGENT_SHELL: `${folder}/sh` } }),
    call: redirect.shell,
  }),
  deniedBy: (said) => (said.startsWith('Denied by the rule') ? 'rule' : undefined),
  loosenedBy: [SETTINGS],
  fixes: {
    rule({ kind, pattern, decision }, { host }) {
      if (decision === 'allow') return [];
      if (kind !== 'run' || decision !== 'deny' || pattern.includes('*'))
        return 'The CLI can only deny a command, by its first words.';
      return [
        setup.change(`${host.cwd}/${SETTINGS}`, `deny ${pattern}`, (source) =>
          setup.add(source, ['permissions', 'deny'], pattern),
        ),
      ];
    },
  },
});
