export const DEFAULT_ADAPTER = 'claude-code';
