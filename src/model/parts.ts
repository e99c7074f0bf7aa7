// The built app and the built CLI are many parts, and a part is evaluated when it is first needed. `scripts/parts.mjs`
// cuts them. None of this runs under `npm start`.

type Exports = Record<PropertyKey, unknown>;
export type Part = (exports: Exports, require: (path: string) => Exports, module: { exports: Exports }) => void;

declare global {
  /** Each part's script adds it here, by its path. */
  var whyplanParts: Record<string, Part>;
  /** The text of a file that the build has kept out of the scripts, where it would have to be parsed. */
  var whyplanData: (name: string) => string;
  var whyplanWorker: () => Worker;
}

/** Importing such a part does not evaluate it. The first use of one of its exports does. */
const ON_FIRST_USE = /^\.\/lazy-|^node:(child_process|crypto|zlib)$/;

/** Gives a `require` for CommonJS parts. `define` must add a part that is not in `whyplanParts` yet. */
export function loaderOf(define?: (path: string) => void): (path: string) => Exports {
  const modules = new Map<string, { exports: Exports }>();
  globalThis.whyplanParts = {};

  function evaluate(path: string): Exports {
    const known = modules.get(path);
    if (known) return known.exports;
    define?.(path);
    const part = whyplanParts[path];
    if (!part) throw new Error(`This copy of whyplan is not whole: it lacks ${path}.`);
    const module = { exports: {} };
    modules.set(path, module);
    part(module.exports, load, module);
    return module.exports;
  }

  function load(path: string): Exports {
    return ON_FIRST_USE.test(path) ? new Proxy({}, { get: (_, name) => evaluate(path)[name] }) : evaluate(path);
  }

  return load;
}
