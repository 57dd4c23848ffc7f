export const STANCE_WORDS = {} as const;
