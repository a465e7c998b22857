// Types only. An installed plugin cannot import its host, so run-time helpers come through the hook's argument.
export type {
  AcpAgent,
  AcpDialect,
  AcpHelper,
  AcpLaunch,
  AcpPermission,
  AcpReading,
  AcpToolCall,
  AcpUpdate,
  AcpUsageRules,
} from '../sdk/acp.js';
export type { Adapter, Fixture, Host, HostFacts, Invocation, NpmPackage, Refusal } from '../sdk/adapter.js';
export type { ApprovalRequest, DeniedBy, Tool, ToolKind, TurnEvent, VendorEvent } from '../sdk/events.js';
export type { Field, Fields } from '../sdk/fields.js';
export type { Fixes, FixPlace, RulePattern, SetupChange } from '../sdk/fixes.js';
export type {
  AsUsed,
  Defect,
  FoundSetup,
  Guardrails,
  OtherMode,
  PathRule,
  Reach,
  RuleExample,
  SetupEntry,
  SetupHook,
  SetupMode,
  SetupPart,
  SetupRule,
  SetupSandbox,
  SetupServer,
  StandInShell,
} from '../sdk/guardrails.js';
export type { HookSlot, Hooks } from '../sdk/hooks.js';
export type { Intent, Meant, Mistake, RuleWithExamples, SetupPlace } from '../sdk/intent.js';
export type { JsonRpcClient, JsonRpcError, JsonRpcHandlers, JsonRpcId } from '../sdk/json-rpc.js';
export type { Login, LoginState } from '../sdk/login.js';
export type { Control, Normalizer, Outcome, ProcessExit, Step } from '../sdk/normalizer.js';
export type {
  OneShot,
  OneShotContext,
  OneShotEvidence,
  OneShotRun,
  OneShotUse,
  UseHelpers,
} from '../sdk/one-shot.js';
export type { AdaptersHook, Contribution, Helpers, HookArgument } from '../sdk/plugin.js';
export type { Claim, Dimension, Profile, Support } from '../sdk/profile.js';
export type {
  OperatorTrust,
  ProjectSetup,
  Redirect,
  RedirectTarget,
  ResultReading,
  ToolCall,
  UserSettings,
  WireProtocol,
} from '../sdk/redirect.js';
export type {
  Feature,
  Image,
  JsonSchema,
  McpServer,
  Policy,
  PolicyDecision,
  PolicyKind,
  PolicyRule,
  Sandbox,
  TurnRequest,
} from '../sdk/request.js';
export type {
  ContextUse,
  Failure,
  Notice,
  NoticeCode,
  TurnError,
  TurnErrorCode,
  TurnResult,
  Usage,
} from '../sdk/result.js';
export type { Rule, Rules } from '../sdk/rules.js';
export type { KeyPath, SetupFile, SetupFiles, SetupText, Written } from '../sdk/setup-files.js';
export type { MarkdownFiles, SetupParts } from '../sdk/setup-parts.js';
export type { StoredConversations, StoredEvent, StoredStep } from '../sdk/stored.js';
