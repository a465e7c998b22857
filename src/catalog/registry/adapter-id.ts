/** Ids name record files, so nothing that could leave a folder, or collide where case is ignored, is one. */
export const ADAPTER_ID = /^[a-z0-9][a-z0-9-]{0,63}$/;

export const ADAPTER_ID_RULE = 'must be lower-case letters, digits and hyphens, at most 64';
