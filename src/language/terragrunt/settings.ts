// What one Terragrunt file sets, and how the settings of several are merged.
import { blocksOf } from "../../model/body.ts";
import type { Arguments, Expression } from "../../model/expression.ts";
import { type ClosedExpressions, type Entries, objectOf } from "./closed.ts";
import type { FileScope } from "./scope.ts";

const RUN_SETTINGS = ["iam_role", "terraform_binary"];

/** The arguments of blocks, by their labels. */
export type Labelled = Map<string, Arguments>;

/** All its expressions are closed. */
export interface Settings {
  inputs: Arguments;
  /** There may be inputs beside these, whose names cannot be worked out. */
  isOpen: boolean;
  /** The `inputs` of each file as a whole. A later one wins. */
  wholes: Expression[];
  source?: Expression;
  remoteState?: Arguments;
  dependencies: Labelled;
  generate: Labelled;
  extraArguments: Labelled;
  /** Hooks and the like, which decide how Terraform is run. */
  others: Arguments;
}

export const noSettings = (): Settings => ({
  inputs: new Map(),
  isOpen: true,
  wholes: [],
  dependencies: new Map(),
  generate: new Map(),
  extraArguments: new Map(),
  others: new Map(),
});

export function settingsIn(scope: FileScope): Settings {
  const { body, closed } = scope;
  const labelled = (blocks: typeof body.blocks): Labelled =>
    new Map(blocks.map((block) => [block.labels[0] ?? "", scope.closeAll(block)]));
  const closedAt = (name: string): Expression | undefined => {
    const written = body.attributes.get(name);
    return written && scope.close(written);
  };
  const entriesOf = (value: Expression | undefined): Entries | undefined => value && closed.entriesOf(value);
  const whole = closedAt("inputs");
  const [inputs, [terraform], [remoteState]] = [
    entriesOf(whole),
    blocksOf(body, "terraform"),
    blocksOf(body, "remote_state"),
  ];
  const source = terraform?.attributes.get("source");
  // `generate` and `remote_state` may also be written as arguments.
  const generated = Array.from(
    entriesOf(closedAt("generate"))?.fields ?? [],
    ([name, value]) => [name, closed.entriesOf(value).fields] as const,
  );
  return {
    inputs: inputs?.fields ?? new Map(),
    isOpen: !!inputs?.isOpen,
    wholes: whole ? [whole] : [],
    source: source && scope.close(source),
    remoteState: remoteState ? scope.closeAll(remoteState) : entriesOf(closedAt("remote_state"))?.fields,
    dependencies: labelled(blocksOf(body, "dependency")),
    generate: new Map([...generated, ...labelled(blocksOf(body, "generate"))]),
    others: new Map([
      ...RUN_SETTINGS.flatMap((name) => ((value) => (value ? [[name, value] as const] : []))(closedAt(name))),
      ...Array.from(
        labelled(terraform ? blocksOf(terraform, "before_hook") : []),
        ([name, hook]) => [name, objectOf(hook)] as const,
      ),
    ]),
    extraArguments: labelled(terraform ? blocksOf(terraform, "extra_arguments") : []),
  };
}

/** `later` wins. With `deep`, inputs and dependencies of the same name are merged too. */
export function merged(base: Settings, later: Settings, deep?: ClosedExpressions): Settings {
  const mergedArguments = (first: Arguments | undefined, second: Arguments): Arguments => {
    const own = Array.from(
      second,
      ([name, value]) => [name, deep?.deepMerged(first?.get(name), value) ?? value] as const,
    );
    return new Map([...(first ?? []), ...own]);
  };
  const dependencies = Array.from(
    later.dependencies,
    ([name, own]) => [name, deep ? mergedArguments(base.dependencies.get(name), own) : own] as const,
  );
  return {
    inputs: mergedArguments(base.inputs, later.inputs),
    isOpen: base.isOpen || later.isOpen,
    wholes: [...base.wholes, ...later.wholes],
    source: later.source ?? base.source,
    remoteState: later.remoteState ?? base.remoteState,
    dependencies: new Map([...base.dependencies, ...dependencies]),
    generate: new Map([...base.generate, ...later.generate]),
    others: new Map([...base.others, ...later.others]),
    extraArguments: new Map([...base.extraArguments, ...later.extraArguments]),
  };
}
