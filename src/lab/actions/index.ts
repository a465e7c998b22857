import type { Action, StepAction } from './action.js';
import { agent } from './agent.js';
import { edit } from './edit.js';
import { fetch } from './fetch.js';
import { mcp } from './mcp.js';
import { read } from './read.js';
import { run } from './run.js';
import { skill } from './skill.js';
import { tool } from './tool.js';
import { write } from './write.js';

/** All that a model can do, by the key that test files and mock scripts give it. */
export const ACTIONS = {
  run,
  read,
  write,
  edit,
  mcp,
  fetch,
  skill,
  agent,
};

export type ActionName = keyof typeof ACTIONS;

export const ACTION_NAMES = Object.keys(ACTIONS) as [ActionName, ...ActionName[]];

export const isActionName = (name: string): name is ActionName => Object.hasOwn(ACTIONS, name);

export const actionOf = ({ kind }: { kind: string }): Action => ACTIONS[kind as ActionName] as Action;

/** A script may also call a tool that harn does not know, which a test could not make harmless. */
export const STEP_ACTIONS = { ...ACTIONS, tool } as Record<ActionName | 'tool', StepAction>;

export const TOOL_STEPS = [...ACTION_NAMES, 'tool'] as const;
