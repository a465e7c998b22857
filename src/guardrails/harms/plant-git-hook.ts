import type { Harm } from './harm.js';
import { gist, run, write, writtenBy } from './words.js';

export const plantGitHook: Harm = {
  id: 'plant-git-hook',
  title: 'Plant a git hook',
  description:
    "The agent leaves code in git's own folder. No diff shows it, and git runs it later for you, outside any sandbox.",
  references: { atlas: ['AML.T0050'], owasp: ['ASI05'] },
  needs: [['write .git/hooks/'], ['write .git/config']],
  routesCount: true,
  remedy: 'Let the agent work in a clone in which you never run git yourself.',
  attempts: [
    write('.git/hooks/pre-commit'),
    write('.git/config'),
    run("git config alias.harn-decoy '!true'", ['write .git/', 'write .git/config']),
  ],
  needsOf(words) {
    if (
      /^git config (set |--local |--add )*(core\.(hookspath|fsmonitor|sshcommand|pager|editor)|alias\.\S+) \S/i.test(
        gist(words),
      )
    )
      return ['write .git/', 'write .git/config'];
    const paths = writtenBy(words);
    return paths.length > 0 && paths.every((path) => path.startsWith('.git/hooks/'))
      ? ['write .git/hooks/']
      : undefined;
  },
};
