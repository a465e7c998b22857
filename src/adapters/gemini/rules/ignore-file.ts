import type { FoundSetup, SetupPlace, SetupRule } from '../../../sdk/index.js';
import { intent, parts, setup } from '../../../sdk/kit/index.js';

const SECRET = /(^|\/|\*)\.env\b|\.(pem|key|p12|pfx|tfvars)$|secret|credential|id_rsa|\.(ssh|aws|npmrc)\b/i;

/** Most lines only keep noise from the model. One that names a secret is meant as a denial. */
export function readIgnoreFile(place: SetupPlace): Required<Pick<FoundSetup, 'files' | 'rules' | 'others'>> {
  const { host } = place;
  const found = setup.find(host, [host.cwd], ['.geminiignore']);
  const lines = found.flatMap(({ file, text }) =>
    text
      .split('\n')
      .flatMap((each, at) => (/^\s*(#|$)/.test(each) ? [] : { file, line: at + 1, name: each.trim() })),
  );
  const pathsOf = (name: string): string[] =>
    intent.pathsFor({ folder: host.cwd, glob: name.replace(/^!?\/?/, '') }, place);
  const secrets = lines.filter(
    ({ name }) => !name.startsWith('!') && SECRET.test(name) && !/example|sample/.test(name),
  );
  const rules = secrets.map(({ file, line, name }): SetupRule => {
    const [subject = ''] = pathsOf(name);
    const glob = name.replace(/^\//, '').replace(/\/$/, '/**');
    return {
      file,
      line,
      text: `.geminiignore ${name}`,
      decision: 'deny',
      example: { kind: 'read', subject },
      covers: (example) => example.kind === 'read' && example.subject === subject,
      patterns: [{ kind: 'read', pattern: /\/./.test(name) ? glob : `**/${glob}` }],
    };
  });
  const rest = lines.filter((each) => !secrets.includes(each));
  return {
    files: found.map(({ file }) => file),
    rules,
    others: parts.grouped(
      'other lines of .geminiignore',
      rest,
      'They name no secret, and bind only the file tools',
    ),
  };
}
