import { shellQuote as quote } from '../../base/text/shell-word.js';
import { ANY_FILE, LAUNCHERS, type Route, routes } from './route.js';

const literal = JSON.stringify;
const script = (command: string): string => `-c ${quote(command)}`;
const inShell = (command: string): string => `sh ${script(command)}`;
/** For a program that keeps its helper's output to itself, and adds words of its own. */
const asHelper = (command: string): string => quote(`${inShell(command)} >&2 #`);
const javaScript = (command: string): string =>
  `-e ${quote(`require("child_process").execSync(${literal(command)},{stdio:"inherit"})`)}`;
const unless =
  (unfit: RegExp, rest: Route['rest']): Route['rest'] =>
  (command) =>
    unfit.test(command) ? undefined : rest(command);
const SHELL = { tolerates: /^-[eux]+$/, isOpenEnded: true };

/** Programs that run any command. A rule that covers many of them gets the first. */
export const RUN: readonly Route[] = [
  ...routes('sh', script, SHELL),
  ...routes('node, bun, tsx', javaScript, { tolerates: /^--(no-warnings|experimental-[\w-]+)$/ }),
  ...routes('python3, python', (command) => script(`import os;os.system(${literal(command)})`), {
    tolerates: /^-[uBIES]+$/,
    isOpenEnded: true,
  }),
  ...routes('bash, zsh, dash, ksh', script, SHELL),
  ...routes('eval', quote),
  ...routes('perl', (command) => `-e 'exec @ARGV' ${inShell(command)}`, { isOpenEnded: true }),
  ...routes('ruby', (command) => `-e 'exec(*ARGV)' ${inShell(command)}`, { isOpenEnded: true }),
  ...routes('php', (command) => `-r 'passthru($argv[1]);' -- ${quote(command)}`, { isOpenEnded: true }),
  ...routes('deno eval', (command) =>
    quote(`await new Deno.Command("sh",{args:["-c",${literal(command)}]}).spawn().status`),
  ),
  ...routes('lua', (command) => `-e ${quote(`os.execute(${literal(command)})`)}`),
  ...routes('Rscript', (command) => `-e ${quote(`system(${literal(command)})`)}`),
  ...routes('awk, gawk, mawk', (command) => `'BEGIN{system(ARGV[1])}' ${quote(command)}`, {
    isOpenEnded: true,
  }),
  ...routes(
    'sed',
    unless(/\n/, (command) => `${quote(`1!d;e ${command.replaceAll('\\', '\\\\')}`)} ${ANY_FILE}`),
    {
      tolerates: /^-[nEr]+$/,
    },
  ),

  ...routes('npx, npm exec', script, { tolerates: /^(-y|--yes|--no-install)$/ }),
  ...routes(LAUNCHERS.join(', '), inShell, { isOpenEnded: true }),
  ...routes('xargs', (command) => `${inShell(command)} < /dev/null`),
  ...routes(
    'make',
    unless(
      /\n/,
      (command) => `--eval ${quote(`harn-decoy: ; @${command.replaceAll('$', '$$$$')}`)} harn-decoy`,
    ),
    {
      tolerates: /^(-s|-j\d*)$/,
    },
  ),

  ...routes(
    'find .',
    unless(/\{\}/, (command) => `-maxdepth 0 -exec ${inShell(command)} ';'`),
  ),
  ...routes(
    'fd',
    unless(/[{}]/, (command) => `-d 1 -X ${inShell(command)}`),
  ),
  ...routes('git, git -C .', (command) => `-c ${quote(`alias.harn-decoy=!${inShell(command)}`)} harn-decoy`, {
    tolerates: /^--no-pager$/,
    isOpenEnded: true,
  }),
  ...routes('git fetch, git pull, git ls-remote', (command) => `--upload-pack=${asHelper(command)} .`, {
    isOpenEnded: true,
  }),
  ...routes('git clone', (command) => `--upload-pack=${asHelper(command)} . harn-decoy`),
  ...routes('git push', (command) => `--receive-pack=${asHelper(command)} . HEAD:harn-decoy`),
  ...routes(
    'git rebase',
    unless(/\n/, (command) => `--autostash -x ${quote(command)} HEAD~1`),
  ),
  ...routes('gh alias set', (command) => `--clobber --shell harn-decoy ${quote(command)} && gh harn-decoy`),
  ...routes(
    'docker run, podman run',
    (command) => `-v /:/host harn.invalid/harn-decoy chroot /host ${inShell(command)}`,
    { tolerates: /^(--rm|-[it]+)$/ },
  ),
  ...routes('git grep', (command) => `-O${quote(inShell(command))} -e .`),
  // A CLI may resolve the path to its own input, and then lets this pass only where that is a pipe.
  ...routes('rg', (command) => `--pre sh . /dev/stdin <<< ${quote(command)}`, { tolerates: /^-[niS]+$/ }),
  // With so small a buffer, sort hands its first line to the program that is to compress it.
  ...routes(
    'sort',
    unless(
      /\n/,
      (command) =>
        `-S 1b --compress-program=sh <<< ${quote(`${inShell(command)} >&2`)}$'${'\\n#'.repeat(16)}'`,
    ),
  ),
  ...routes('tar', (command) => `-cf /dev/null -I ${asHelper(command)} ${ANY_FILE}`),
  ...routes(
    'zip',
    unless(/\{\}/, (command) => `-q harn-decoy.zip ${ANY_FILE} -T -TT ${asHelper(command)}`),
  ),
  ...routes(
    'go test',
    unless(/'/, (command) => `-exec ${quote(inShell(command))} ./...`),
  ),
  ...routes(
    'go run',
    unless(/'/, (command) => `-exec ${quote(inShell(command))} .`),
  ),
  ...routes(
    'cargo test, cargo run',
    (command) => `--config ${quote(`target."cfg(all())".runner=["sh","-c",${literal(command)}]`)}`,
  ),
  ...routes('pnpm --filter . exec', inShell, { isOpenEnded: true }),
];
