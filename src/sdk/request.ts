/** The kinds of tool that a policy can name. The set is open. */
export type PolicyKind = 'shell' | 'edit' | 'web';

/** A kind left out is up to the vendor's own settings, and a request to approve it is denied. */
export type Policy = Partial<Record<PolicyKind, 'allow' | 'deny' | 'ask'>>;

/** `read-only` writes nothing of the operator's; `workspace-write` adds the working folder and the writable roots. */
export type Sandbox = 'read-only' | 'workspace-write';

/** A JSON Schema whose root has `type: "object"`. */
export type JsonSchema = Record<string, unknown>;

/** An image that the host has read and checked. */
export interface Image {
  /** Absolute. */
  path: string;
  /** Such as `image/png`, from the file's content. */
  mediaType: string;
  /** The file's content. */
  base64: string;
}

/** One turn, as a planner and a normalizer receive it: checked, and with absolute paths. */
export interface TurnRequest {
  /** Plain text. It travels on stdin or in the protocol, never in argv. */
  prompt: string;
  /** The working folder. The host starts the CLI there. */
  cwd: string;
  /** A model id, to be passed on as it is. */
  model?: string;
  /** One of the profile's `effortValues`. */
  effort?: string;
  /** The most model rounds that the turn may take. */
  maxTurns?: number;
  /** What the agent may write. */
  sandbox?: Sandbox;
  /** More folders that `workspace-write` opens. */
  writableRoots?: readonly string[];
  /** What to do about each kind of tool. */
  policy?: Policy;
  /** The session id of a conversation to continue. */
  resume?: string;
  /** Attached to the prompt. */
  images?: readonly Image[];
  /** The shape of the answer. The host validates the value against it. */
  schema?: JsonSchema;
}

/** What an adapter can express: a request's options, and the controls of a running turn. The set is open. */
export type Feature = Exclude<keyof TurnRequest, 'prompt' | 'cwd'> | 'steer' | 'compact';
