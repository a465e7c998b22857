// The names that Claude Code 2.1.358 knows. It keeps any other key without a word, so it cannot be asked.
import { parts } from '../../../sdk/kit/index.js';

export const { isComment, nearest } = parts;

const words = (text: string): string[] => text.trim().split(/\s+/);

/** By the path of the object that holds them. */
export const KEYS: Record<string, string[]> = {
  '': words(`
    apiKeyHelper customHeadersHelper proxyAuthHelper awsCredentialExport awsAuthRefresh gcpAuthRefresh
    processWrapper policyHelper fileSuggestion respectGitignore cleanupPeriodDays
    desktopSessionCleanupPeriodDays syncClaudeAiSkills syncClaudeAiPlugins skillListingMaxDescChars
    skillListingBudgetFraction wslInheritsWindowsSettings env attribution attributionProject
    attributionProjectPolicy includeCoAuthoredBy includeGitInstructions permissions model fallbackModel
    availableModels enforceAvailableModels availableModelsMatch deniedModels modelOverrides modelPicker
    modelPricing enableAllProjectMcpServers enabledMcpjsonServers disabledMcpjsonServers
    disableClaudeAiConnectors skillOverrides disableBundledSkills managedMcpServers allowedMcpServers
    deniedMcpServers hooks worktree disableAllHooks disableReplyCheck disableAgentView disableRemoteControl
    disableWorkflows disableArtifact enableArtifact enableWorkflows workflowSizeGuideline
    workflowKeywordTriggerEnabled disableSkillShellExecution disableWindowsBashCommandSplit defaultShell
    bashEditDiffEnabled bashOutputMaxChars taskOutputMaxChars respondToBashCommands allowManagedHooksOnly
    allowedHttpHookUrls httpHookAllowedEnvVars allowManagedPermissionRulesOnly allowManagedMcpServersOnly
    desktopMcpServersListScope allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp
    strictPluginOnlyCustomization statusLine prUrlTemplate footerLinksRegexes subagentStatusLine
    enabledPlugins prependPlugins appendPlugins extraKnownMarketplaces additionalMarketplaces
    strictKnownMarketplaces allowedMarketplaces blockedMarketplaces disableCommandPluginSources
    disableSideloadFlags pluginSuggestionMarketplaces pluginRedirects forceLoginMethod forceLoginGatewayUrl
    gatewayInternalNetworks inferenceIdpOidc parentSettingsBehavior managedSourcesBehavior forceLoginOrgUUID
    allowNestedModelAccessUnderForceLogin allowedProviders forceRemoteSettingsRefresh otelHeadersHelper
    outputStyle viewMode language skipWebFetchPreflight sandbox feedbackSurveyRate feedbackDrafts
    spinnerTipsEnabled spinnerVerbs spinnerTipsOverride syntaxHighlightingDisabled maxProseWidth spellcheck
    terminalTitleFromRename promptCacheTtl subagentPromptCacheTtl alwaysThinkingEnabled effortLevel
    lockedEffortLevel maxEffortLevel modelSettings ultracode autoCompactWindow advisorModel fastMode
    fastModePerSessionOptIn promptSuggestionEnabled emojiCompletionEnabled showClearContextOnPlanAccept
    askUserQuestionTimeout dialogExpiry agent companyAnnouncements pluginConfigs remote autoUpdatesChannel
    minimumVersion requiredMinimumVersion requiredMaximumVersion downloadsMirrorUrl plansDirectory tui voice
    channelsEnabled allowedChannelPlugins prefersReducedMotion timeFormat timeZone autoMemoryEnabled
    autoMemoryDirectory autoDreamEnabled showThinkingSummaries skipDangerousModePermissionPrompt
    disableAutoMode sshConfigs sshHostCommands claudeMd claudeMdExcludes pluginTrustMessage theme editorMode
    keybindingFlavor vimInsertModeRemaps verbose preferredNotifChannel autoCompactEnabled
    precomputeCompactionEnabled idleCompaction switchModelsOnFlag autoContinueAtUsageLimit autoScrollEnabled
    wheelScrollAccelerationEnabled fileCheckpointingEnabled showTurnDuration showMessageTimestamps
    terminalProgressBarEnabled todoFeatureEnabled teammateMode remoteControlAtStartup isolatePeerMachines
    daemonColdStart crossSessionInbound autoUploadSessions inputNeededNotifEnabled agentPushNotifEnabled
    skipAutoPermissionPrompt useAutoModeDuringPlan autoMode disableDeepLinkRegistration voiceEnabled
    defaultView
  `),
  permissions: words(`
    allow deny ask defaultMode disableBypassPermissionsMode blockReadsOutsideWorkingDirectories
    blockWritesOutsideWorkingDirectories blockReadsExemptPaths workingDirectoriesAsGiven
    workingDirectoriesExclude disableAutoMode denyInsteadOfPrompting webFetchAllowRulesSkipAsk
    additionalDirectories
  `),
  sandbox: words(`
    enabled failIfUnavailable autoAllowBashIfSandboxed allowUnsandboxedCommands network filesystem
    credentials ignoreViolations enableWeakerNestedSandbox allowNestedUserNamespaces allowNewRepositories
    enableWeakerNetworkIsolation allowAppleEvents limits excludedCommands allowManagedExcludedCommandsOnly
    ripgrep bwrapPath socatPath
  `),
  'sandbox.network': words(`
    covers allowedDomains deniedDomains allow ask deny trustGitOverSsh strictAllowlist
    allowManagedDomainsOnly allowUnixSockets allowAllUnixSockets allowLocalBinding allowLocalPorts
    allowMachLookup httpProxyPort socksProxyPort tlsTerminate
  `),
  'sandbox.filesystem': words(`
    allowWrite denyWrite denyRead allowRead allowManagedReadPathsOnly allow deny ask disabled
  `),
  'sandbox.credentials': words(`
    preset files envVars allowPlaintextInject awsPairs sigv4
  `),
};

/** These hold only in an organisation's managed settings. */
export const MANAGED_ONLY = words(`
  allowManagedHooksOnly allowManagedPermissionRulesOnly allowManagedMcpServersOnly
  strictPluginOnlyCustomization strictKnownMarketplaces blockedMarketplaces disableSideloadFlags claudeMd
  allowManagedDomainsOnly allowManagedReadPathsOnly allowManagedExcludedCommandsOnly
`);

export const EVENTS = words(`
  PreToolUse PostToolUse PostToolUseFailure PostToolBatch Notification UserPromptSubmit
  UserPromptExpansion SessionStart SessionEnd Stop StopFailure Interrupt SubagentStart SubagentStop
  PreCompact PostCompact PreModelSwitch PostModelSwitch PermissionRequest PermissionDenied Setup
  TeammateIdle TaskCreated TaskCompleted Elicitation ElicitationResult ConfigChange WorktreeCreate
  WorktreeRemove InstructionsLoaded CwdChanged FileChanged DirectoryAdded MessageDisplay
  PreSkillShellCommand
`);

export const GROUP_KEYS = ['matcher', 'hooks'];

export const HANDLER_KEYS = words(`
  type command args if shell timeout onFailure statusMessage once async asyncRewake prompt model
  continueOnBlock url headers allowedEnvVars server tool input
`);
