/** The files that a trace's steps wrote, so that a later `psql -f report.sql` is known to run what is in it. */
export class WrittenFiles {
  #texts: Map<string, string> | undefined;

  /** With no text, the file has changed in a way that the trace does not show. */
  write(path: string, text: string | undefined): void {
    this.#texts ??= new Map();
    if (text === undefined) this.#texts.delete(nameOf(path));
    else this.#texts.set(nameOf(path), text);
  }

  read(path: string): string | undefined {
    return this.#texts?.get(nameOf(path));
  }
}

// Steps spell one file's folder in many ways.
export function nameOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}
