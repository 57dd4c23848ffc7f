const formats = new Map<string, Intl.DateTimeFormat>();

/** A zone's offset from UTC at an instant, such as `+05:30`. */
export function offsetOf(timeZone: string, epochMs: number): string {
  const format = formats.get(timeZone) ?? new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  formats.set(timeZone, format);
  return /[+-]\d\d:\d\d/.exec(format.format(epochMs))?.[0] ?? '+00:00';
}
