/** What a CLI says of its stored login. Whether the service still accepts it takes an attestation. */
export interface LoginState {
  /** Whether there is one. */
  loggedIn: boolean;
  /** A person's account, or an API key that is billed by use. Absent when the CLI does not say. */
  method?: 'account' | 'key';
}

/** How `harn doctor` asks a CLI about its stored login. It must call no model. Billing variables are removed first. */
export interface Login {
  /** Such as `['login', 'status']`. */
  args: readonly string[];
  /** Reads the answer. Gives `undefined` when it does not tell. */
  parse(answer: { exitCode?: number; stdout: string; stderr: string }): LoginState | undefined;
}
