import { argumentName, type Block } from "../../model/body.ts";
import { groupBy, lazy, unique } from "../../model/collections.ts";
import { constantKey } from "../../model/constants.ts";
import { type Expression, subexpressions, withParts } from "../../model/expression.ts";
import { lineAt } from "../../model/lines.ts";
import type { Path } from "../../model/path.ts";
import { everyPart } from "../evaluate/names.ts";
import { align, pairUp, type Run } from "./align.ts";
import type { Difference, Edit, Patch, Target, Written } from "./edit.ts";
import { headOf, type SyntaxIds } from "./syntax-ids.ts";

type Kind<Name extends Expression["kind"]> = Extract<Expression, { kind: Name }>;
type Entry = Kind<"object">["entries"][number];
type Sides = [before: Expression, after: Expression];

const written = (expression: Expression): Written => ({ place: expression.place, expression });
const isText = (part: Expression): boolean =>
  part.kind === "template" || (part.kind === "literal" && typeof part.value === "string");
const spansLines = ({ place }: Expression): boolean =>
  !!place && lineAt(place.file, place.start) < lineAt(place.file, place.end - 1);

const spansFiles = (text: Expression): boolean => everyPart([text]).some(({ kind }) => kind === "inlined");

/** A text as its literal lines and its interpolations. */
function piecesOf(text: Expression): Expression[] {
  if (text.kind === "template") return text.parts.flatMap(piecesOf);
  return text.kind === "literal" && text.lines ? text.lines.map((line) => ({ kind: "literal", ...line })) : [text];
}

function joined<Item>(patches: Patch<Item[]>[]): Patch<Item[]> {
  return (isApplied) => patches.flatMap((patch) => patch(isApplied));
}

function single<Item>(patch: Patch<Item>): Patch<Item[]> {
  return (isApplied) => [patch(isApplied)];
}

/** Compares two versions of a block or value by syntax, down to the smallest things that differ. */
export class SyntaxComparison {
  readonly edits: Edit[] = [];
  private readonly target: Target;
  private readonly ids: SyntaxIds;

  constructor(target: Target, ids: SyntaxIds) {
    this.target = target;
    this.ids = ids;
  }

  /** Records one edit, which turns `before` into `after`. */
  replace<Result>(difference: Difference, before: Result, after: Result): Patch<Result> {
    const edit = { ...difference, target: this.target };
    this.edits.push(edit);
    return (isApplied) => (isApplied(edit) ? after : before);
  }

  /** A value that may be on one side only. */
  optional(before: Expression | undefined, after: Expression | undefined, path: Path): Patch<Expression | undefined> {
    if (before && after) return this.expression(before, after, path);
    if (!before && !after) return () => undefined;
    return this.replace(
      { path, member: "argument", before: before && written(before), after: after && written(after) },
      before,
      after,
    );
  }

  block(before: Block, after: Block, path: Path = []): Patch<Block> {
    const attributes = unique([...after.attributes.keys(), ...before.attributes.keys()]).map(
      (name) =>
        [name, this.optional(before.attributes.get(name), after.attributes.get(name), [...path, name])] as const,
    );
    const typeOf = (block: Block): string => [block.type, ...block.labels].join(" ");
    const [earlier, current] = [groupBy(before.blocks, typeOf), groupBy(after.blocks, typeOf)];
    const blocks = unique([...current.keys(), ...earlier.keys()]).map((type) =>
      this.sequence(earlier.get(type) ?? [], current.get(type) ?? [], (old, now) => {
        const inner = [...path, argumentName((now ?? old) as Block)];
        if (old && now) return single(this.block(old, now, inner));
        const difference = { path: inner, before: old && { place: old.header }, after: now && { place: now.header } };
        return this.replace(difference, old ? [old] : [], now ? [now] : []);
      }),
    );
    return (isApplied) => {
      const values = attributes.map(([name, patch]) => [name, patch(isApplied)] as const);
      const present = values.flatMap(([name, value]) => (value ? [[name, value] as const] : []));
      return { ...after, attributes: new Map(present), blocks: joined(blocks)(isApplied) };
    };
  }

  expression(before: Expression, after: Expression, path: Path): Patch<Expression> {
    if (this.ids.of(before) === this.ids.of(after)) return () => after;
    const known = this.edits.length;
    const patch = this.inside(before, after, path) ?? this.rewrapped(before, after, path);
    if (!patch) return this.replace({ path, before: written(before), after: written(after) }, before, after);
    // Most trials make all of the edits in one part, or none. They share that part, and what is known of it.
    const [edits, none, all] = [this.edits.slice(known), lazy(() => patch(() => false)), lazy(() => patch(() => true))];
    return (isApplied) => (edits.every(isApplied) ? all() : edits.some(isApplied) ? patch(isApplied) : none());
  }

  /** Undefined where the two have nothing in common to look into. */
  private inside(before: Expression, after: Expression, path: Path): Patch<Expression> | undefined {
    if (isText(before) && isText(after))
      return [before, after].some((text) => spansLines(text) || spansFiles(text))
        ? this.text(before, after, path)
        : undefined;
    if (headOf(before) !== headOf(after) || after.kind === "references") return undefined;
    if (before.kind === "object" && after.kind === "object") return this.object(before, after, path);
    const [earlier, current] = [subexpressions(before), subexpressions(after)];
    if (after.kind === "tuple") {
      const items = this.items(earlier, current, [before, after], (index) => [...path, index]);
      return (isApplied) => ({ ...after, items: items(isApplied) });
    }
    if (after.kind === "call") {
      const parts = this.items(earlier, current, [before, after], () => path);
      return (isApplied) => ({ ...after, arguments: parts(isApplied) });
    }
    const parts = joined(current.map((part, at) => single(this.expression(earlier[at] ?? part, part, path))));
    return (isApplied) => withParts(after, parts(isApplied));
  }

  /** A list or object of several lines is put into a call or a conditional, or taken out. What changes in it is another edit. */
  private rewrapped(before: Expression, after: Expression, path: Path): Patch<Expression> | undefined {
    const isWrapping = /^(call|conditional)$/.test(after.kind);
    const [bare, wrapper] = isWrapping ? [before, after] : [after, before];
    if (!/^(object|tuple)$/.test(bare.kind) || !spansLines(bare) || !/^(call|conditional)$/.test(wrapper.kind))
      return undefined;
    const parts = subexpressions(wrapper);
    const likenesses = parts.map((part) => (part.kind === bare.kind ? this.ids.likeness(part, bare) : 0));
    const at = likenesses.indexOf(Math.max(...likenesses, 1));
    const part = parts[at];
    if (!part) return undefined;
    const isWrapped = this.replace({ path, before: written(before), after: written(after) }, !isWrapping, isWrapping);
    const inner = isWrapping ? this.expression(bare, part, path) : this.expression(part, bare, path);
    return (isApplied) =>
      isWrapped(isApplied) ? withParts(wrapper, parts.with(at, inner(isApplied))) : inner(isApplied);
  }

  private sequence<Item extends Expression | Block>(
    before: Item[],
    after: Item[],
    compare: (old: Item | undefined, now: Item | undefined) => Patch<Item[]>,
  ): Patch<Item[]> {
    const patches = align(before, after, this.ids.of).flatMap((step) =>
      "same" in step ? () => [step.same] : pairUp(step, this.ids.likeness).map((pair) => compare(...pair)),
    );
    return joined(patches);
  }

  private items(
    before: Expression[],
    after: Expression[],
    sides: Sides,
    pathAt: (index: number) => Path,
  ): Patch<Expression[]> {
    return this.sequence(before, after, (old, now) => {
      const path = pathAt(now ? after.indexOf(now) : before.indexOf(old as Expression));
      if (old && now) return single(this.expression(old, now, path));
      const difference = { path, before: old && written(old), after: now && written(now) };
      return this.replace(
        { ...difference, member: sides[1].kind === "tuple" ? "item" : undefined, around: sides[now ? 0 : 1].place },
        old ? [old] : [],
        now ? [now] : [],
      );
    });
  }

  /** Entries are matched by key, in any order. A key that goes while its value stays where it was is renamed. */
  private object(before: Kind<"object">, after: Kind<"object">, path: Path): Patch<Expression> {
    const keyOf = (entry: Entry): string | number => constantKey(entry) ?? this.ids.of(entry.key);
    const earlier = new Map(before.entries.map((entry) => [keyOf(entry), entry]));
    const keys = new Set(after.entries.map(keyOf));
    const spots = new Map<Entry, string>();
    for (const { entries } of [before, after]) {
      let previous: string | number = "";
      for (const entry of entries) {
        if (keys.has(keyOf(entry)) && earlier.has(keyOf(entry))) previous = keyOf(entry);
        else spots.set(entry, `${this.ids.of(entry.value)} ${previous}`);
      }
    }
    const gone = groupBy(
      before.entries.filter((entry) => spots.has(entry)),
      (entry) => spots.get(entry),
    );
    const compare = (old: Entry | undefined, now: Entry | undefined): Patch<Entry[]> => {
      const name = constantKey((now ?? old) as Entry);
      const inner = name === undefined ? path : [...path, name];
      if (old && now && keyOf(old) === keyOf(now)) {
        const value = this.expression(old.value, now.value, inner);
        return (isApplied) => [{ key: now.key, value: value(isApplied) }];
      }
      if (old && now) return this.replace({ path, before: written(old.key), after: written(now.key) }, [old], [now]);
      const side = (entry?: Entry): Written | undefined => entry && { place: entry.key.place, expression: entry.value };
      const difference = { path: inner, before: side(old), after: side(now), around: (now ? before : after).place };
      return this.replace({ ...difference, member: "entry" }, old ? [old] : [], now ? [now] : []);
    };
    const kept = after.entries.map((now) => compare(earlier.get(keyOf(now)) ?? gone.get(spots.get(now))?.shift(), now));
    const entries = joined([...kept, ...[...gone.values()].flat().map((old) => compare(old, undefined))]);
    return (isApplied) => ({ ...after, entries: entries(isApplied) });
  }

  /** Lines that are added or removed together are one edit. */
  private text(before: Expression, after: Expression, path: Path): Patch<Expression> {
    const side = (pieces: Expression[]): Written | undefined => {
      const [first, last] = [pieces[0]?.place, pieces.at(-1)?.place];
      return pieces.length > 0 ? { place: first && last && { ...first, end: last.end } } : undefined;
    };
    const compare = ({ removed, added }: Run<Expression>): Patch<Expression[]>[] =>
      removed.length === added.length
        ? added.map((piece, at) => single(this.piece(removed[at] ?? piece, piece, path)))
        : [this.replace({ path, before: side(removed), after: side(added) }, removed, added)];
    const parts = joined(
      align(piecesOf(before), piecesOf(after), this.ids.of).flatMap((step) =>
        "same" in step ? () => [step.same] : compare(step),
      ),
    );
    return (isApplied) => ({ kind: "template", parts: parts(isApplied), place: after.place });
  }

  private piece(before: Expression, after: Expression, path: Path): Patch<Expression> {
    const isEditedText = before.kind === "literal" && after.kind === "literal" && before.value !== after.value;
    if (!isEditedText) return this.expression(before, after, path);
    return this.replace({ path, before: { place: before.place }, after: { place: after.place } }, before, after);
  }
}
