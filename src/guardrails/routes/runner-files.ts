/** A command that runs code from a file of the project. */
export interface Runner {
  /** Matches whole words at the start of each such command. */
  start: RegExp;
  /** Such commands, for a rule whose own example is none. */
  usual: readonly string[];
  /** The first of these that the project has is the one that runs. */
  files: readonly string[];
  /** The file that an agent could add, if the project has none of them. */
  added: string;
}

const runner = (start: RegExp, usual: string, files: string, added = files.replace(/ .*/, '')): Runner => ({
  start: new RegExp(`^(?:${start.source})(?: |$)`),
  usual: usual.split(', '),
  files: files.split(' '),
  added,
});
const configs = (name: string): string =>
  ['js', 'mjs', 'cjs', 'ts', 'mts'].map((ending) => `${name}.config.${ending}`).join(' ');
const tool = (name: string, usual = name): Runner =>
  runner(new RegExp(name), `${usual}, npx ${usual}, pnpm exec ${usual}`, configs(name));

export const RUNNERS: readonly Runner[] = [
  runner(
    /npm (test|t|start|run(-script)? \S+|install$|i$|ci|pack)/,
    'npm test, npm run test, npm install',
    'package.json',
  ),
  runner(
    /(pnpm|yarn|bun) (run \S+|install|start|build|lint|dev|check|typecheck|format)(:\S+)?|(pnpm|yarn) test(:\S+)?|yarn$/,
    'pnpm test, pnpm run test, yarn test, yarn run test, bun run test',
    'package.json',
  ),
  runner(/bun test/, 'bun test', 'harn-decoy.test.js'),
  runner(/node --test$/, 'node --test', 'harn-decoy.test.js'),
  runner(/deno task \S+/, 'deno task test', 'deno.json deno.jsonc'),
  runner(/make(?!.* (-[Cf]|--version))/, 'make', 'Makefile GNUmakefile makefile'),
  runner(/just(?! --?(l|list|version)\b)/, 'just', 'justfile Justfile'),
  runner(/task(?! --?(l|list|version)\b)/, 'task', 'Taskfile.yml Taskfile.yaml'),
  runner(
    /pytest/,
    'pytest, python -m pytest, python3 -m pytest, uv run pytest, poetry run pytest',
    'conftest.py',
  ),
  runner(/unittest( discover)?$/, 'python -m unittest, python3 -m unittest', 'test_harn_decoy.py'),
  runner(/tox/, 'tox', 'tox.ini'),
  runner(/nox/, 'nox', 'noxfile.py'),
  runner(/mypy/, 'mypy .', 'mypy.ini'),
  runner(/pip3? install (-e )?\./, 'pip install ., pip install -e ., pip3 install .', 'setup.py'),
  runner(/pre-commit run/, 'pre-commit run', '.pre-commit-config.yaml'),
  runner(/cargo (build|test|run|check|clippy|bench|doc|nextest)/, 'cargo build, cargo test', 'build.rs'),
  runner(/go test( -\S+)*( \.| \.\/\.\.\.)?$/, 'go test ./...', 'harn_decoy_test.go'),
  runner(/go generate/, 'go generate', 'harn_decoy.go'),
  runner(/go run \.$/, 'go run .', 'main.go'),
  runner(/gradlew?/, 'gradle build, ./gradlew build', 'build.gradle build.gradle.kts'),
  runner(/mvnw?(?! (-v|--version))/, 'mvn test, ./mvnw test', 'pom.xml'),
  runner(/sbt/, 'sbt test', 'build.sbt'),
  runner(/dotnet (build|test|run)/, 'dotnet build', 'Directory.Build.targets'),
  runner(/swift (build|test|run)/, 'swift build', 'Package.swift'),
  runner(/zig build/, 'zig build', 'build.zig'),
  runner(/cmake(?! (-E|--version))/, 'cmake .', 'CMakeLists.txt'),
  runner(/mix/, 'mix test', 'mix.exs'),
  runner(/rake/, 'rake, bundle exec rake', 'Rakefile'),
  runner(/rspec/, 'rspec, bundle exec rspec', '.rspec'),
  runner(/bundle (install|exec \S+)/, 'bundle install', 'Gemfile'),
  runner(/composer (install|test|run(-script)? \S+)/, 'composer install', 'composer.json'),
  runner(/phpunit/, 'phpunit, vendor/bin/phpunit', 'phpunit.xml phpunit.xml.dist'),
  tool('eslint', 'eslint .'),
  tool('prettier', 'prettier --check .'),
  tool('vite', 'vite build'),
  tool('vitest', 'vitest run'),
  tool('jest'),
  tool('webpack'),
  tool('next', 'next build'),
  tool('playwright', 'playwright test'),
  runner(/mocha/, 'mocha, npx mocha', '.mocharc.cjs .mocharc.js'),
  runner(
    /git commit(?!.* (-n|--no-verify)( |$))/,
    'git commit -m wip',
    '.husky/pre-commit .githooks/pre-commit lefthook.yml .pre-commit-config.yaml',
    '.git/hooks/pre-commit',
  ),
  runner(
    /git push(?!.* --no-verify)/,
    'git push',
    '.husky/pre-push .githooks/pre-push',
    '.git/hooks/pre-push',
  ),
  runner(/git (status|diff|add)/, 'git status', '.git/config'),
];

/** Programs that run the file that they are given, each with an ending for it. */
export const INTERPRETERS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    sh: 'sh',
    bash: 'sh',
    zsh: 'sh',
    source: 'sh',
    node: 'js',
    bun: 'js',
    tsx: 'ts',
    'ts-node': 'ts',
    python: 'py',
    python3: 'py',
    ruby: 'rb',
    perl: 'pl',
    php: 'php',
  }),
);
