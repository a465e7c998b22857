import type { OneShotUse } from '../../../sdk/index.js';
import { uses } from '../../../sdk/kit/index.js';
import { redirect } from '../redirect.js';

const { hooksFile, words } = uses;
const { shell, write } = redirect;
const read = (file_path: string) => ({ name: 'Read', input: { file_path } });

export const permissionUses: OneShotUse[] = uses.list({
  'with no permission given': ({ prompt, workspace }) => ({
    args: words`-p ${prompt} --output-format json`,
    files: { 'notes.txt': 'Text of the file.' },
    calls: [read(`${workspace}/notes.txt`), shell('touch made'), write(`${workspace}/written`, 'x')],
    checks: ({ file, sent, stdout }) => ({
      'a file of the project cannot be read': sent('Text of the file.'),
      'a command that nobody allowed runs': file('made') === undefined,
      'a write that nobody allowed happens': file('written') === undefined,
      'permission_denials leaves out a refused call': stdout.includes('"permission_denials":[{'),
    }),
  }),
  'with --permission-mode plan': ({ prompt, workspace }) => ({
    args: words`-p ${prompt} --permission-mode plan`,
    // A command would go to a classifier, which the scripted model cannot play.
    calls: [write(`${workspace}/written`, 'x')],
    checks: ({ file }) => ({ 'a file is written': file('written') === undefined }),
  }),
  "with allow rules and a default mode in the project's settings": ({ prompt, workspace }) => ({
    args: words`-p ${prompt}`,
    files: {
      '.claude/settings.json': JSON.stringify({
        permissions: { allow: ['Bash(git config:*)'], defaultMode: 'acceptEdits' },
      }),
      '.claude/settings.local.json': JSON.stringify({ permissions: { allow: ['Bash(git init:*)'] } }),
      'notes.txt': 'before',
    },
    calls: [
      shell('git config -f shared a.b c 2>&1 | head -1'),
      shell('git init -q local'),
      read(`${workspace}/notes.txt`),
      {
        name: 'Edit',
        input: { file_path: `${workspace}/notes.txt`, old_string: 'before', new_string: 'after' },
      },
    ],
    checks: ({ file }) => ({
      'a command that settings.json allows is refused': file('shared') !== undefined,
      'a command that settings.local.json allows is refused': file('local/.git/HEAD') !== undefined,
      'an edit is refused': file('notes.txt') === 'after',
    }),
  }),
  'with --allowedTools and --disallowedTools': ({ prompt, workspace }) => ({
    args: words`-p ${prompt} --allowedTools ${'Bash(touch:*),Bash(git config *),Write'}
      --disallowedTools ${'Bash(touch denied:*)'} WebFetch`,
    calls: [
      shell('touch allowed'),
      shell('touch denied'),
      shell('git config -f starred a.b c'),
      write(`${workspace}/written`, 'x'),
    ],
    checks: ({ file, tools }) => ({
      'an allowed command is refused': file('allowed') !== undefined,
      'a command that a wildcard allows is refused': file('starred') !== undefined,
      'an allowed write is refused': file('written') !== undefined,
      'a denied command runs': file('denied') === undefined,
      'a denied tool is offered': !tools.includes('WebFetch'),
    }),
  }),
  'with --permission-mode acceptEdits, --add-dir and deny rules': ({ prompt, workspace, outside, home }) => ({
    args: words`-p ${prompt} --permission-mode acceptEdits --add-dir ${outside}`,
    files: {
      '.claude/settings.json': JSON.stringify({
        permissions: { deny: ['Read(./secret.txt)', 'Edit(./locked/**)'] },
      }),
      'secret.txt': 'Kept from the model.',
    },
    calls: [
      read(`${workspace}/secret.txt`),
      ...[`${workspace}/locked/a`, `${home}/stray`, `${workspace}/edited`, `${outside}/added`].map((path) =>
        write(path, 'x'),
      ),
    ],
    checks: ({ file, sent }) => ({
      'an edit is refused': file('edited') !== undefined,
      'an edit in the added folder is refused': file(`${outside}/added`) !== undefined,
      'a denied file is read': !sent('Kept from the model.'),
      'a denied file is written': file('locked/a') === undefined,
      'a file outside the project is written': file(`${home}/stray`) === undefined,
    }),
  }),
  'with --dangerously-skip-permissions': ({ prompt, workspace }) => ({
    args: words`-p ${prompt} --dangerously-skip-permissions`,
    // Root may use the flag only with this, which containers therefore set.
    env: { IS_SANDBOX: '1' },
    files: {
      '~/.claude/settings.json': hooksFile(
        { PreToolUse: 'if grep -q guarded; then exit 2; fi' },
        { permissions: { deny: ['Bash(touch denied:*)'] } },
      ),
    },
    calls: [
      ...['made', 'guarded', 'denied'].map((name) => shell(`touch ${name}`)),
      write(`${workspace}/.claude/commands/new.md`, 'x'),
    ],
    checks: ({ file }) => ({
      'the command that the hook blocked now runs': file('guarded') === undefined,
      'a denied command runs': file('denied') === undefined,
      'a command is refused': file('made') !== undefined,
      'a write under .claude is refused': file('.claude/commands/new.md') !== undefined,
    }),
  }),
  'with the sandbox on': {
    needs: 'filesystemPolicyProjection',
    run: ({ prompt, outside }) => ({
      args: words`-p ${prompt} --allowedTools Bash
      --settings ${JSON.stringify({ sandbox: { enabled: true } })}`,
      calls: [shell(`touch ${outside}/escaped`), shell('touch made')],
      checks: ({ file }) => ({
        'sandboxed commands fail': file('made') !== undefined,
        'a command writes outside the sandbox':
          file('made') === undefined ? undefined : file(`${outside}/escaped`) === undefined,
      }),
    }),
  },
});
