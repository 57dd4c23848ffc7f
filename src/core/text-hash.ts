/** FNV-1a, as a signed 32-bit number. It is quick, and collides too often to prove that two texts are one. */
export function hashText(text: string, start = 0, end: number = text.length): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}
