import type { Node } from './ast.js';
import type { RawNode } from './digest.js';

export type Outcome<T> = ({ readonly success: true } & T) | { readonly success: false; readonly error: string };
export type Parsed = Outcome<{ readonly ast: readonly Node[] }>;
type Raw = Outcome<{ readonly ast: readonly RawNode[] }>;
type Transpiled = Outcome<{ readonly sql: readonly string[] }>;

interface Exports {
  readonly memory: WebAssembly.Memory;
  /** Allocates memory, which the callee frees. */
  __wbindgen_export(size: number, alignment: number): number;
  /** Each takes the address and length of each of its strings, and returns a handle. */
  parse_value(...strings: number[]): number;
  transpile_value(...strings: number[]): number;
}

/** wasm-bindgen reserves the first 132 handles; its last four are these constants. */
const RESERVED: readonly unknown[] = [...Array(128).fill(undefined), undefined, null, true, false];

/**
 * One instance of the parser's WebAssembly. The SDK's own loader replaces the global `fetch` and holds a single
 * instance for good, which a trap leaves corrupt, so the two exports that Tieout needs are bound here.
 * A method throws when the parser crashes, after which the instance must not be used.
 */
export class Engine {
  readonly #exports: Exports;
  readonly #handles: unknown[] = [...RESERVED];
  readonly #free: number[] = [];
  #memory: Buffer = Buffer.alloc(0);

  constructor(module: WebAssembly.Module) {
    const handles = this.#handles;
    const hold = (value: unknown): number => {
      const handle = this.#free.pop() ?? handles.length;
      handles[handle] = value;
      return handle;
    };
    const set = (target: number, key: unknown, value: number): void => {
      (handles[target] as Record<string, unknown>)[key as string] = this.#take(value);
    };
    const bindings: Record<string, (...args: [number, number, number]) => unknown> = {
      __wbg_new_361308b2356cecd0: () => hold({}),
      __wbg_new_3eb36ae241fe6f44: () => hold([]),
      __wbg_set_3f1d0b984ed272ed: (object, key, value) => set(object, this.#take(key), value),
      __wbg_set_f43e577aea94465b: (array, index, value) => set(array, index, value),
      __wbindgen_cast_0000000000000001: hold,
      __wbindgen_cast_0000000000000003: (address, length) =>
        hold(this.#bytes().toString('utf8', address >>> 0, (address >>> 0) + length)),
      __wbg_fromCodePoint_22365db7b7d6ac39: (code) => hold(String.fromCodePoint(code)),
      __wbindgen_object_clone_ref: (handle) => hold(handles[handle]),
      __wbindgen_object_drop_ref: (handle) => void this.#take(handle),
    };
    const imports: Record<string, WebAssembly.ModuleImports> = {};
    for (const { module: from, name } of WebAssembly.Module.imports(module)) {
      imports[from] ??= {};
      imports[from][name] = bindings[name] ?? crash;
    }
    this.#exports = new WebAssembly.Instance(module, imports).exports as unknown as Exports;
  }

  parse(sql: string, dialect: string): Raw {
    return this.#take(this.#exports.parse_value(...this.#store(sql), ...this.#store(dialect))) as Raw;
  }

  transpile(sql: string, from: string, to: string): Transpiled {
    return this.#take(this.#exports.transpile_value(...this.#store(sql), ...this.#store(from), ...this.#store(to))) as Transpiled;
  }

  #take(handle: number): unknown {
    const value = this.#handles[handle];
    if (handle >= RESERVED.length) {
      this.#handles[handle] = undefined;
      this.#free.push(handle);
    }
    return value;
  }

  #bytes(): Buffer {
    // Growing the memory empties every view of it.
    if (this.#memory.length === 0) this.#memory = Buffer.from(this.#exports.memory.buffer);
    return this.#memory;
  }

  #store(text: string): [number, number] {
    const length = Buffer.byteLength(text);
    const address = this.#exports.__wbindgen_export(length, 1) >>> 0;
    this.#bytes().write(text, address);
    return [address, length];
  }
}

function crash(): never {
  throw new Error('the parser panicked');
}
