import { applyPatch, diffArrays, structuredPatch } from "diff";

/** A changed line. A deleted one has the number that it had. */
export interface Changed {
  line: number | null;
  deleted: boolean;
}

const depthOf = (line = ""): number => (line.match(/[[{(]/g)?.length ?? 0) - (line.match(/[\]})]/g)?.length ?? 0);

/** The text with the changes at these lines taken back. A neighbouring change stays if each line stands alone. */
export function withoutEdits(earlier: string, text: string, lines: Changed[]): string {
  if (lines.some(({ line }) => line === null)) return earlier;
  const isMeant = (index: number, isOld: boolean): boolean =>
    lines.some(({ line, deleted }) => line === index + 1 && deleted === isOld);
  const parts = diffArrays(earlier.split("\n"), text.split("\n"));
  const result: string[] = [];
  let [then, now] = [0, 0];
  for (let part = parts.shift(); part; part = parts.shift()) {
    const old = part.added ? [] : part.value;
    const written = part.removed ? (parts[0]?.added && parts.shift()?.value) || [] : part.value;
    const [oldMeant, newMeant] = [
      old.map((_, at) => isMeant(then + at, true)),
      written.map((_, at) => isMeant(now + at, false)),
    ];
    const standAlone = [...old, ...written].every((line) => depthOf(line) === 0 && !line.includes("<<"));
    if (standAlone && old.length === written.length)
      result.push(...written.map((line, at) => (oldMeant[at] || newMeant[at] ? (old[at] ?? "") : line)));
    else result.push(...([...oldMeant, ...newMeant].includes(true) ? old : written));
    then += old.length;
    now += written.length;
  }
  return result.join("\n");
}

/** Makes the change from `base` to `changed` in a text that has been edited since. Undefined if the two clash. */
export function rebased(base: string, changed: string, edited: string): string | undefined {
  if (edited === base) return changed;
  const result = applyPatch(edited, structuredPatch("", "", base, changed, undefined, undefined, { context: 1 }));
  return result === false ? undefined : result;
}
