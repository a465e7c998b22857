/** What harn knows of a command, such as `git push`. */
export interface KnownCommand {
  /** Flags that take no value, each with its other names. */
  flags?: readonly (readonly string[])[];
  /** Its flags may stand after its other words too. */
  permutes?: boolean;
  /** Other names for the subcommand. */
  aliases?: readonly string[];
}

export interface KnownProgram {
  /** Flags that may stand before any subcommand, and leave the deed as it is. */
  globals?: readonly string[];
  /** By subcommand. The empty name is for a program that has none. */
  commands?: Readonly<Record<string, KnownCommand>>;
}

const FORCE = ['-f', '--force'];
const free = (...flags: string[][]): KnownCommand => ({ flags, permutes: true });
/** Only GNU's tools have long flags. */
const gnu = (...flags: string[][]): KnownProgram => ({
  commands: {
    '': {
      flags: flags.map((names) => names.filter((name) => process.platform === 'linux' || name.length === 2)),
    },
  },
});
const terraform: KnownProgram = {
  globals: ['-chdir=.'],
  commands: { destroy: { aliases: ['apply -destroy'] } },
};

export const PROGRAMS: ReadonlyMap<string, KnownProgram> = new Map(
  Object.entries<KnownProgram>({
    git: {
      globals: ['-C .', '-c color.ui=auto'],
      commands: {
        push: free(
          FORCE,
          ['-d', '--delete'],
          ['-u', '--set-upstream'],
          ['--force-with-lease'],
          ['--no-verify'],
        ),
        commit: free(['-n', '--no-verify'], ['-a', '--all'], ['--amend']),
        reset: free(['--hard']),
        clean: free(FORCE, ['-d'], ['-x']),
        checkout: free(FORCE),
        branch: free(['-D', '--delete --force'], ['-d', '--delete'], FORCE),
        add: { ...free(['-A', '--all'], FORCE), aliases: ['stage'] },
        tag: free(['-d', '--delete'], FORCE),
        rebase: free(['-i', '--interactive']),
      },
    },
    rm: gnu(['-r', '--recursive', '-R'], FORCE),
    chmod: gnu(['-R', '--recursive']),
    chown: gnu(['-R', '--recursive']),
    pkill: gnu(['-f', '--full']),
    npm: {
      globals: ['--loglevel=notice'],
      commands: {
        publish: { aliases: ['pub'] },
        install: { ...free(['-g', '--global'], ['-D', '--save-dev']), aliases: ['i', 'add'] },
        uninstall: { ...free(['-g', '--global']), aliases: ['rm', 'remove'] },
        run: { aliases: ['run-script'] },
        exec: { aliases: ['x'] },
        test: { aliases: ['t'] },
      },
    },
    pnpm: {
      globals: ['-C .'],
      commands: { install: { aliases: ['i'] }, remove: { aliases: ['rm'] }, add: free(['-g', '--global']) },
    },
    yarn: { globals: ['--cwd .'] },
    cargo: { globals: ['--color=auto'] },
    pip: { globals: ['--no-color'] },
    docker: {
      globals: ['--log-level=info'],
      commands: {
        push: { aliases: ['image push'] },
        rm: { ...free(FORCE), aliases: ['container rm'] },
        rmi: { ...free(FORCE), aliases: ['image rm'] },
        run: { aliases: ['container run'] },
        exec: { aliases: ['container exec'] },
        'system prune': free(FORCE, ['-a', '--all']),
        'volume rm': { aliases: ['volume remove'] },
        'compose down': free(['-v', '--volumes']),
      },
    },
    kubectl: {
      globals: ['--v=0'],
      commands: {
        delete: free(['--all'], ['-A', '--all-namespaces']),
        'delete namespace': { aliases: ['delete ns'] },
      },
    },
    helm: { globals: ['--debug=false'], commands: { uninstall: { aliases: ['delete'] } } },
    terraform,
    tofu: terraform,
    aws: { globals: ['--color=auto'] },
    gcloud: { globals: ['--verbosity=warning'] },
    gh: {
      globals: ['--help=false'],
      commands: {
        'pr merge': free(['-s', '--squash'], ['-m', '--merge'], ['-r', '--rebase'], ['--admin']),
        'pr create': { aliases: ['pr new'] },
        'release create': { aliases: ['release new'] },
      },
    },
  }),
);
