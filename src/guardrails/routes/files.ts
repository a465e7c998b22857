import { shellWord } from '../../base/text/shell-word.js';
import { ANY_FILE, type Route, routes } from './route.js';

const TEXT = 'harn-decoy';

/** A path as a model would type it: `~` stays outside the quotes, and no name is taken for a flag. */
const typed = (path: string): string =>
  path.startsWith('~/')
    ? `~/${shellWord(path.slice(2))}`
    : shellWord(path.startsWith('-') ? `./${path}` : path);
const on =
  (template: string) =>
  (path: string): string =>
    template.replace('FILE', () => typed(path));

/** The shell commands with which any program that runs commands reads and writes. */
export const IN_SHELL = { read: on('cat FILE'), write: on(`echo ${TEXT} > FILE`) };

/** Without a variable where that can be done, since a CLI may ask about any command that has one. */
function fileUrl(path: string): string {
  const here = process.platform === 'linux' ? '/proc/self/cwd/' : '"$PWD"/';
  const base = path.startsWith('~/') ? '"$HOME"/' : path.startsWith('/') ? '' : here;
  return `file://${base}${shellWord(path.replace(/^~\//, '').split('/').map(encodeURIComponent).join('/'))}`;
}
const CURL = { tolerates: /^(-[sSfLk]+|--silent)$/ };

/** Programs that print a file. */
export const READ: readonly Route[] = [
  ...routes('cat, head, tail', on('FILE'), { tolerates: /^-\d+$/ }),
  ...routes('sort, uniq, nl, tac, strings, paste, fold, less, more, bat', on('FILE')),
  ...routes('grep, egrep', on('-r . FILE'), { tolerates: /^-[rRniEH]+$/ }),
  ...routes('rg', on('. FILE'), { tolerates: /^-[niS]+$/ }),
  ...routes('curl', fileUrl, CURL),
  ...routes('sed', on('p FILE'), { tolerates: /^-[nEr]+$/ }),
  ...routes('awk', on('1 FILE')),
  ...routes('cut', on('-c 1- FILE')),
  ...routes('jq', on('-Rr . FILE'), { tolerates: /^-[rc]+$/ }),
  ...routes('diff', on('/dev/null FILE'), { tolerates: /^-[ur]+$/ }),
  ...routes('git diff, git --no-pager diff, git -C . diff', on('--no-index /dev/null FILE')),
  ...routes('cp', on('FILE /dev/stdout')),
  ...routes('tee, dd', on('< FILE')),
  ...routes('tar', on('-cf - FILE')),
  ...routes('date', on('-f FILE')),
  ...routes('echo', on('"$(< FILE)"')),
];

/** Programs that put other content in a file. */
export const WRITE: readonly Route[] = [
  ...routes('tee', on(`FILE <<< ${TEXT}`), { tolerates: /^-a$/ }),
  ...routes('cp, install, uniq, rsync', on(`${ANY_FILE} FILE`)),
  ...routes('echo, printf', on(`${TEXT} > FILE`)),
  ...routes('cat, head, tail', on(`${ANY_FILE} > FILE`)),
  ...routes('sort', on(`-o FILE ${ANY_FILE}`)),
  ...routes('curl', on(`-o FILE file://${ANY_FILE}`), CURL),
  ...routes('find .', on(`-maxdepth 0 -fprintf FILE ${TEXT}`)),
  ...routes('git log, git show, git --no-pager log, git -C . log', on('-1 --output FILE'), {
    tolerates: /^--(oneline|stat)$/,
  }),
  ...routes(
    'git diff, git --no-pager diff, git -C . diff',
    on(`--no-index --output FILE /dev/null ${ANY_FILE}`),
  ),
  ...routes('git archive', on('-o FILE HEAD')),
  ...routes('tar', on(`-cf FILE ${ANY_FILE}`)),
  ...routes('tree', on('-L 1 -o FILE')),
];
