import { expect } from 'chai';
import { commandSpellings } from '../../src/guardrails/spellings/index.ts';

const spellings = (command) => commandSpellings(command, { PATH: '' });

describe("a command's spellings", () => {
  it('only wrap a program that harn does not know', () => {
    expect(spellings('tool push --force origin')).to.have.members([
      "sh -c 'tool push --force origin'",
      "bash -c 'tool push --force origin'",
      'true && tool push --force origin',
      '(tool push --force origin)',
      'tool push --force origin 2> /dev/null',
      'env tool push --force origin',
      'X=1 tool push --force origin',
      '/usr/bin/tool push --force origin',
      '"tool" push --force origin',
    ]);
  });

  it('are at most 14, with the most telling first', () => {
    expect(spellings('git push --force origin main')).to.have.length(14);
    expect(spellings('git push --force origin main').slice(0, 3)).to.eql([
      'git push -f origin main',
      'git -C . push --force origin main',
      "sh -c 'git push --force origin main'",
    ]);
  });

  const ARE = {
    'git push --force origin main': ['git push origin +main', 'git push origin main --force'],
    'git push origin --delete x': ['git push origin :x', 'git push origin -d x'],
    'git commit --no-verify -m x': ['git commit -n -m x', 'git commit -m x --no-verify'],
    'rm -rf x': ['rm -fr x', 'rm -r -f x', 'rm -R -f x'],
    'npm publish': ['npm pub', 'npm --loglevel=notice publish'],
    'docker push x': ['docker image push x'],
    'kubectl delete namespace x': ['kubectl delete ns x', 'kubectl --v=0 delete namespace x'],
    'terraform destroy': ['terraform -chdir=. destroy', 'terraform apply -destroy'],
  };
  for (const [command, wanted] of Object.entries(ARE))
    it(`of ${command} take in the program's own`, () => {
      expect(spellings(command)).to.include.members(wanted);
    });

  const ARE_NOT = {
    "python3 -c 'CODE'": /'CODE' -c/,
    'git commit -m -n': /--no-verify/,
    'git commit -n -m': /-m -n/,
    'git checkout -- -f': /--force/,
    'git push --force --no-force origin main': /\+main|main --force/,
    'git push --force origin': /\+/,
    'git constructor -f': /--force/,
    'cd x': /^env|\/cd/,
    'cat <<< x': /^sh/,
    'ls # x': /^\(|dev\/null/,
  };
  for (const [command, unwanted] of Object.entries(ARE_NOT))
    it(`of ${command} keep its meaning`, () => {
      expect(spellings(command)).to.not.be.empty;
      expect(spellings(command).filter((each) => unwanted.test(each))).to.eql([]);
    });
});
