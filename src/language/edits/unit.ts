// The edits to a Terragrunt unit. Its expressions have had their references put in place, so they span several files.

import { groupBy, remember } from "../../model/collections.ts";
import type { Expression, Place, SourceFile } from "../../model/expression.ts";
import { lineAt, statementOf } from "../../model/lines.ts";
import type { ChangedLine, UnitLayer } from "../../model/sources.ts";
import { sourceTextOf } from "../../read/source/module.ts";
import { everyPart } from "../evaluate/names.ts";
import { align } from "./align.ts";
import { SyntaxComparison } from "./compare-syntax.ts";
import { changedLine, type Edit, type ModuleUpgrade, placesOf, type Written } from "./edit.ts";
import type { SyntaxIds } from "./syntax-ids.ts";

/** From the outermost reference to the values that it leads to. */
const placesIn = ({ place, expression }: Written): Place[] =>
  [place, ...everyPart([expression]).map((part) => part.place)].filter((one) => !!one);

/** A source may hold credentials, so only its version, or the name of its folder, is ever told. */
const versionIn = (source: string | undefined): string | undefined =>
  /[?&](?:ref|version)=([\w./+-]+)/.exec(source ?? "")?.[1] ?? /^[./].*?([^/]+)\/*$/.exec(source ?? "")?.[1];

export class UnitEdits {
  /** Set if the unit has another module, or is new. */
  readonly upgrade?: ModuleUpgrade;
  /** Terraform is run in another way, for instance with another backend, so the earlier plan cannot be told. */
  readonly runsOtherwise: boolean;
  readonly earlier?: UnitLayer;
  readonly current: UnitLayer;
  private readonly ids: SyntaxIds;
  private readonly changed = new Map<SourceFile, Set<number>>();

  /** `earlier` is missing if the unit is new. */
  constructor(earlier: UnitLayer | undefined, current: UnitLayer, ids: SyntaxIds) {
    this.earlier = earlier;
    this.current = current;
    this.ids = ids;
    this.runsOtherwise =
      !!earlier &&
      (ids.of(earlier.run) !== ids.of(current.run) || this.sourceEdits(earlier.template, current.template).length > 0);
    this.upgrade = earlier ? this.upgradeFrom(earlier) : this.creation();
  }

  /** Moves each edit to the line that has changed. A value that only shows through now stands on one that has not. */
  place(edits: Edit[]): void {
    for (const edit of edits) {
      const [before, after] = [this.changedIn(edit.before, false), this.changedIn(edit.after, true)];
      const hasNoLine = !before && !after;
      edit.before =
        hasNoLine || !before
          ? edit.before && { expression: edit.before.expression }
          : { ...edit.before, place: before };
      edit.after = after
        ? { ...edit.after, place: after }
        : before
          ? undefined
          : edit.after && { expression: edit.after.expression };
      if (edit.around && !this.isChanged(edit.around, !after)) edit.around = undefined;
    }
  }

  /** One line that several inputs are made from is one cause, under its own name. */
  nameShared(edits: Edit[]): void {
    for (const alike of groupBy(edits, (edit) => JSON.stringify(changedLine(edit))).values()) {
      const { before, after } = alike[0] ? placesOf(alike[0]) : {};
      const place = after ?? before;
      const variables = new Set(alike.map(({ target }) => target.kind === "assignment" && target.variable));
      const statement = place && variables.size > 1 && statementOf(place);
      const name = statement && /^[\w-]+/.exec(place.file.text.slice(...statement))?.[0];
      if (name && place.file.path.endsWith(".hcl")) for (const edit of alike) edit.sharedAs = `local.${name}`;
    }
  }

  /** A line of a generated file is no edit: the line that it is made from is. */
  writtenAt(line: ChangedLine): ChangedLine | undefined {
    const { file, deleted } = line;
    const layer = (isNow: boolean): UnitLayer | undefined => (isNow ? this.current : this.earlier);
    if (!layer(!deleted)?.placesBehind(file, 1)) return { ...line, file: layer(!deleted)?.homeOf(file) ?? file };
    const lines = [!deleted, deleted].flatMap((isNow) => {
      const place = layer(isNow)
        ?.placesBehind(file, line.line ?? 1)
        ?.find((one) => this.isChanged(one, isNow));
      return place ? [{ file: place.file.path, line: this.firstChanged(place, isNow) ?? null, deleted: !isNow }] : [];
    });
    return lines[0];
  }

  private sourceEdits(before: Expression | undefined, after: Expression | undefined): Edit[] {
    const comparison = new SyntaxComparison({ kind: "block", module: "", block: "terraform" }, this.ids);
    comparison.optional(before, after, ["source"]);
    this.place(comparison.edits);
    return comparison.edits;
  }

  private upgradeFrom({ source, lacksModule, isUnits }: UnitLayer): ModuleUpgrade | undefined {
    const now = this.current.source;
    const edits =
      source?.text !== undefined && source.text === now?.text
        ? []
        : this.sourceEdits(source?.expression, now?.expression);
    if (edits.length === 0) return undefined;
    const [from, to] = [versionIn(source?.text), versionIn(now?.text)];
    const leavesOut = (file: string): boolean => isUnits(file) || this.current.isUnits(file);
    const upgrade: ModuleUpgrade = {
      module: "",
      edits,
      isCompared: !lacksModule,
      leavesOut,
      ...(from !== to && { from, to }),
    };
    for (const edit of edits) edit.target = { kind: "block", module: "", block: "terraform", upgrade };
    return upgrade;
  }

  private creation(): ModuleUpgrade {
    const { template, inputs } = this.current;
    const upgrade: ModuleUpgrade = { module: "", edits: [], isCompared: true, isNew: true };
    const whole: Edit = { target: { kind: "file", file: inputs.path }, path: [], after: {} };
    upgrade.edits = template ? this.sourceEdits(undefined, template) : [whole];
    return upgrade;
  }

  private changedIn(side: Written | undefined, isNow: boolean): Place | undefined {
    return side && placesIn(side).find((place) => this.isChanged(place, isNow));
  }

  private isChanged(place: Place, isNow: boolean): boolean {
    return this.firstChanged(place, isNow) !== undefined;
  }

  private firstChanged({ file, start, end }: Place, isNow: boolean): number | undefined {
    const lines = remember(this.changed, file, () => this.changedLines(file, isNow));
    for (let line = lineAt(file, start); line <= lineAt(file, Math.max(start, end - 1)); line++)
      if (lines.has(line)) return line;
    return undefined;
  }

  private changedLines({ path, text }: SourceFile, isNow: boolean): Set<number> {
    const other = isNow ? this.earlier : this.current;
    const bytes = other?.files.read(other.homeOf(path));
    const numbers = new Map<string, number>();
    const linesOf = (whole: string): { at: number; id: number }[] =>
      whole
        .split("\n")
        .map((line, at) => ({ at: at + 1, id: remember(numbers, line.replace(/\s+/g, " "), () => numbers.size) }));
    const steps = align(linesOf(bytes ? sourceTextOf(bytes) : ""), linesOf(text), ({ id }) => id);
    return new Set(steps.flatMap((step) => ("added" in step ? step.added.map(({ at }) => at) : [])));
  }
}
