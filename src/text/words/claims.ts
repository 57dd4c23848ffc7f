export const CLAIM_WORDS = {} as const;
