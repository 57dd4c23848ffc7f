const CAUSES: Readonly<Record<string, string>> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'a file reached the largest size allowed',
};

/** Words for an error that means there is no room to write, and undefined for any other. */
export function lackOfRoom(error: unknown): string | undefined {
  return CAUSES[(error as NodeJS.ErrnoException | undefined)?.code ?? ''];
}
