import type { Cause, Lines } from "../../model/cause.ts";
import { unique, uniqueBy } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { indexOf } from "../../query/stack-index.ts";
import { joinPath } from "../../read/source/paths.ts";
import { blockPath, type Edit } from "./edits.ts";
import { type Modules, type Spot, within } from "./modules.ts";
import { REFACTORINGS } from "./outline.ts";
import { filesNamed, REPETITION, spotsRead } from "./reach.ts";
import type { Variables } from "./variables.ts";

export interface Scene {
  stack: Stack;
  modules: Modules;
  variables: Variables;
}

/** An edit that a cause may come from. `span` is the size in lines of the statement that led to it: less is surer. */
export interface Hit {
  edit: Edit;
  span: number;
}

const exact = (edits: Edit[]): Hit[] => edits.map((edit) => ({ edit, span: 0 }));

/** The blocks that a cause is written in, or that it names. */
export function blocksOf({ modules }: Scene, { roots, detail: { kind, name, owner } }: Cause): Spot[] {
  const named = ["value", "keys", "unset", "sensitivity", "file", "function"].includes(kind)
    ? [...roots, owner ?? ""]
    : [name];
  return uniqueBy(named.flatMap((address) => modules.spotOf(address)));
}

/** The root variables that a cause starts at, whether given or left to their default. */
export function variablesOf({ modules }: Scene, { detail: { trail } }: Cause): (readonly (string | number)[])[] {
  const given = trail?.variables ?? [];
  const defaults = (trail?.lines ?? [])
    .map((lines) => modules.spotAt(lines))
    .filter(
      ({ folder, path }) =>
        folder === modules.root && path[0] === "variable" && !given.some(([name]) => name === path[1]),
    );
  return [...given, ...defaults.map(({ path }) => path.slice(1, 2))];
}

function hitsOn({ modules }: Scene, lines: Lines): Hit[] {
  const spot = modules.spotAt(lines);
  const file = joinPath(modules.root, lines.file);
  const isInside = ({ file: at, line, deleted }: Edit): boolean =>
    deleted || (at === file && line !== null && lines.line <= line && line <= lines.endLine);
  const [type, name = ""] = spot.path;
  // A default applies when the call stops giving the variable, and a type may hold defaults too.
  const withdrawn =
    type === "variable" ? modules.callsOf(spot.folder).flatMap((call) => modules.editsAt(within(call, name))) : [];
  const span = lines.endLine - lines.line;
  return [...modules.editsAt(spot).filter(isInside), ...withdrawn.filter(({ deleted }) => deleted)].map((edit) => ({
    edit,
    span,
  }));
}

const encloses = (a: Lines, b: Lines): boolean =>
  a.file === b.file && a.line <= b.line && b.endLine <= a.endLine && a.endLine - a.line > b.endLine - b.line;

/** A statement that holds another on the trail holds other keys too, so it counts only when nothing else does. */
function trailHits(scene: Scene, cause: Cause): Hit[] {
  const { lines = [], files = [] } = cause.detail.trail ?? {};
  const { changes, root } = scene.modules;
  const found = lines.map((one) => ({ one, hits: hitsOn(scene, one) })).filter(({ hits }) => hits.length > 0);
  const sure = [
    ...found.filter(({ one }) => !lines.some((other) => encloses(one, other))).flatMap(({ hits }) => hits),
    ...exact(variablesOf(scene, cause).flatMap((path) => scene.variables.editsTo(path))),
    ...exact(files.flatMap((file) => changes.filesAt(joinPath(root, file)))),
  ];
  return sure.length > 0 ? sure : found.flatMap(({ hits }) => hits);
}

/** The header of a block that is new, gone or renamed, and what decides how many instances it has. */
function existenceEdits({ modules }: Scene, blocks: Spot[]): Edit[] {
  return blocks.flatMap((block) => [
    ...modules.editsAt(block).filter(({ path }) => path.length === block.path.length),
    ...REPETITION.flatMap((names) => modules.editsAt(within(block, ...names))),
  ]);
}

function refactoringsOf({ modules }: Scene, blocks: Spot[]): Edit[] {
  return blocks.flatMap(({ folder, path }) =>
    modules.changes
      .inModule(folder)
      .filter(
        ({ path: [type = "", ...addresses] }) =>
          REFACTORINGS.has(type) && addresses.slice(0, 2).some((address) => blockPath(address).join() === path.join()),
      ),
  );
}

/** The argument that an `unset` or `value` cause names, in each of its blocks. */
export function argumentsOf(scene: Scene, cause: Cause): Spot[] {
  const [argument = ""] = cause.detail.name.split(/[.[]/);
  return blocksOf(scene, cause).map((block) => within(block, argument));
}

/** The edits that lie right on a cause. */
export function directHits(scene: Scene, cause: Cause): Hit[] {
  const { modules } = scene;
  const blocks = blocksOf(scene, cause);
  switch (cause.detail.kind) {
    case "tainted":
    case "deposed":
    case "requested":
    case "destroy":
      return [];
    case "drift":
      return exact(blocks.flatMap((block) => modules.editsAt(within(block, "lifecycle", "ignore_changes"))));
    case "first-apply":
      return exact(
        modules.changes
          .inModule(modules.root)
          .filter(
            ({ whole, path, deleted }) => !deleted && whole?.path === path && /^(resource|module)$/.test(path[0] ?? ""),
          ),
      );
    case "added":
      return exact(existenceEdits(scene, blocks));
    case "removed":
      return exact([...existenceEdits(scene, blocks), ...refactoringsOf(scene, blocks)]);
    case "moved":
    case "forgotten":
      return [...trailHits(scene, cause), ...exact(existenceEdits(scene, blocks))];
    case "data":
      return [...trailHits(scene, cause), ...exact(filesNamed(modules, spotsRead(modules, blocks)))];
    default: {
      const hits = trailHits(scene, cause);
      if (hits.length > 0) return hits;
      if (cause.detail.kind === "keys") return exact(existenceEdits(scene, modules.spotOf(cause.detail.owner ?? "")));
      return exact(
        argumentsOf(scene, cause).flatMap((spot) =>
          modules.editsAt(spot).filter(({ whole, deleted }) => deleted || whole),
        ),
      );
    }
  }
}

function providerEdits({ stack, modules }: Scene, { id }: Cause): Edit[] {
  const providers = unique(
    indexOf(stack)
      .ofCause(id)
      .flatMap((position) => stack.instances[position]?.detail.provider ?? []),
  );
  const locked = modules.changes
    .inFile(joinPath(modules.root, ".terraform.lock.hcl"))
    .filter(
      ({ path: [, source = "", field] }) => field === "version" && providers.includes(source.split("/").at(-1) ?? ""),
    );
  const paths = providers.flatMap((name) => [
    ["terraform", "required_providers", name],
    ["provider", name],
  ]);
  return [
    ...locked,
    ...modules.allFolders().flatMap((folder) => paths.flatMap((path) => modules.editsAt({ folder, path }))),
  ];
}

/** For a cause with no edit of its own: another version of a module around it, or of its provider. */
export function versionEdits(scene: Scene, cause: Cause): Edit[] {
  const { modules } = scene;
  const { kind, name, owner = "", trail } = cause.detail;
  const calls = unique([name, owner, ...cause.roots].flatMap((address) => modules.callsAround(address)));
  const passed = (trail?.lines ?? []).flatMap((lines) => modules.callsOf(modules.spotAt(lines).folder));
  const ofModules = uniqueBy([...calls.flatMap((call) => modules.spotOf(call)), ...passed]).flatMap((call) =>
    ["source", "version"].flatMap((argument) => modules.editsAt(within(call, argument))),
  );
  return [...ofModules, ...(kind === "unset" || kind === "sensitivity" ? providerEdits(scene, cause) : [])];
}
