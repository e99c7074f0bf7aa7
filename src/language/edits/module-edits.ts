import type { Block } from "../../model/body.ts";
import { lazy, remember, unique } from "../../model/collections.ts";
import type { ModuleConfiguration } from "../../model/configuration.ts";
import { decodeModule } from "../../read/source/decode.ts";
import type { Declarations, Named } from "../revision/index.ts";
import { blocksByAddress, renamedBlocks } from "./blocks.ts";
import { SyntaxComparison } from "./compare-syntax.ts";
import { type Edit, type IsApplied, isWholeBlock, type ModuleUpgrade, type Patch } from "./edit.ts";
import type { SyntaxIds } from "./syntax-ids.ts";

interface EditedBlock {
  edits: Edit[];
  decode: Patch<ModuleConfiguration>;
  /** Undefined where the block is not there at all. */
  written: Patch<Block | undefined>;
}

/** The edits to one module. A folder that is called twice is edited once. */
export class ModuleEdits {
  readonly earlier: ModuleConfiguration;
  readonly current: ModuleConfiguration;
  /** For each block that a `moved` block gives a new name, its old one. */
  readonly renamed: Map<string, string>;
  readonly edits: Edit[];
  /** Those that add, remove or rename a block. */
  readonly wholeBlocks: Edit[];
  private readonly blocks = new Map<string, EditedBlock>();
  private readonly hasLostMoves = lazy(() =>
    [...blocksByAddress(this.earlier)].some(
      ([address, { type }]) => type === "moved" && !blocksByAddress(this.current).has(address),
    ),
  );

  constructor(
    sides: [earlier: ModuleConfiguration, current: ModuleConfiguration],
    owner: { module: string; upgrade?: ModuleUpgrade },
    ids: SyntaxIds,
  ) {
    [this.earlier, this.current] = sides;
    this.renamed = renamedBlocks(...sides);
    const [earlier, current] = [blocksByAddress(this.earlier), blocksByAddress(this.current)];
    for (const block of earlier === current ? [] : unique([...current.keys(), ...earlier.keys()])) {
      const [before, after] = [earlier.get(this.renamed.get(block) ?? block), current.get(block)];
      if (before && after && ids.of(before) === ids.of(after)) continue;
      const upgrade = owner.upgrade?.leavesOut?.((after ?? before)?.place.file.path ?? "") ? undefined : owner.upgrade;
      this.add(block, new SyntaxComparison({ kind: "block", block, ...owner, upgrade }, ids), before, after);
    }
    this.edits = [...this.blocks.values()].flatMap(({ edits }) => edits);
    this.wholeBlocks = this.edits.filter(isWholeBlock);
  }

  editsTo(block: string): Edit[] {
    return this.blocks.get(block)?.edits ?? [];
  }

  /**
   * The module with only some of its edits made. Blocks that are added or removed are always declared, so that any
   * edited reference can be evaluated by itself.
   */
  patched(isApplied: IsApplied): Declarations {
    const { current } = this;
    if (this.blocks.size === 0) return current;
    // A trial reads few of the blocks, so each is patched when it is read.
    const named = <Item>(prefix: string, pick: (part: ModuleConfiguration) => Map<string, Item>): Named<Item> => {
      const decoded = new Map<string, Item | undefined>();
      const read = (name: string): Item | undefined => {
        const part = this.blocks.get(prefix + name)?.decode(isApplied);
        return (part && pick(part).get(name)) ?? pick(current).get(name);
      };
      return {
        get: (name) => remember(decoded, name, () => read(name)),
        keys: () => unique([current, this.earlier].flatMap((side) => [...pick(side).keys()])),
      };
    };
    return {
      resources: named("", ({ resources }) => resources),
      calls: named("module.", ({ calls }) => calls),
      variables: named("var.", ({ variables }) => variables),
      locals: named("local.", ({ locals }) => locals),
      outputs: named("output.", ({ outputs }) => outputs),
      providers: named("provider.", ({ providers }) => providers),
    };
  }

  /** The module as it is really written with only some of its edits made. Its calls have no modules yet. */
  written(isApplied: IsApplied, isInOldFolder: boolean): ModuleConfiguration {
    const { earlier, current } = this;
    const { folder } = isInOldFolder ? earlier : current;
    if (this.edits.every(isApplied) && folder === current.folder) return current;
    const unedited = [...blocksByAddress(current)].flatMap(([address, block]) =>
      this.blocks.has(address) ? [] : block,
    );
    return decodeModule(
      [...unedited, ...[...this.blocks.values()].flatMap(({ written }) => written(isApplied) ?? [])],
      folder,
    );
  }

  private add(address: string, comparison: SyntaxComparison, before?: Block, after?: Block): void {
    // A `moved` block that is written over an old one has the old one's first line.
    const from = after && this.hasLostMoves() ? after.attributes.get("from")?.place : undefined;
    const place = (after?.type === "moved" && from) || after?.header;
    const whole = { path: [], before: before && { place: before.header }, after: after && { place } };
    const isOldName = !after && [...this.renamed.values()].includes(address);
    if ((!before || !after || this.renamed.has(address)) && !isOldName) comparison.replace(whole, before, after);
    const only = (after ?? before) as Block;
    // A provider block is not referred to by name, so it must really be absent until it is added.
    const empty = only.type === "provider" ? { ...only, attributes: new Map(), blocks: [] } : only;
    const { edits } = comparison;
    const patch: Patch<Block> =
      before && after
        ? comparison.block(before, after)
        : (isApplied) => (edits.some(isApplied) === !!after ? only : empty);
    const decode: Patch<ModuleConfiguration> = (isApplied) => decodeModule([patch(isApplied)], this.current.folder);
    const [none, all] = [lazy(() => decode(() => false)), lazy(() => decode(() => true))];
    const written: Patch<Block | undefined> = (isApplied) => {
      if (edits.every(isApplied)) return after;
      if (!before || !after || !edits.some(isApplied)) return before;
      const isRenamed = edits.filter(isWholeBlock).every(isApplied);
      return { ...patch(isApplied), labels: (isRenamed ? after : before).labels };
    };
    this.blocks.set(address, {
      edits,
      written,
      decode: (isApplied) => (edits.every(isApplied) ? all() : edits.some(isApplied) ? decode(isApplied) : none()),
    });
  }
}
