import { formatKey } from "../../model/address.ts";
import { compareText, groupBy, remember } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { indexOf } from "../stack-index.ts";
import { kindOf, kindTitle } from "./kinds.ts";
import type { Card, Scene, SceneItem } from "./picture.ts";

/** More cards than this side by side are bundled, by type and then by the alphabet. */
const MOST_CHILDREN = 24;
const RUNS = 12;
/** A module with more blocks than this groups them by kind. */
const MOST_UNSORTED = 12;
/** Up to this many cards and boxes, waves and roles have no boxes for modules. */
const MOST_FLAT = 28;

/** Subjects of one block that are drawn alike. */
export interface Leaf {
  key: string;
  kind: NonNullable<Card["kind"]>;
  caption: string;
  title: string;
  subjects: number[];
}

export interface Group extends Leaf {
  children: (Group | Leaf)[];
  /** It is there only to fold, and has no box in a picture that opens with it open. */
  isLoose?: boolean;
}

export function isGroup(node: Leaf): node is Group {
  return "children" in node;
}

function leafOf(stack: Stack, key: string, first: SceneItem): Leaf {
  const { resource } = indexOf(stack).addressOf(first.instance);
  const caption = resource?.mode === "data" ? `data.${resource.type}` : (resource?.type ?? "");
  const title = resource?.name ?? stack.instances[first.instance]?.address ?? "";
  return { key, kind: kindOf(resource?.type ?? ""), caption, title, subjects: [] };
}

function bundle(key: string, caption: string, title: string, children: Leaf[]): Group {
  const kind = children.every((child) => child.kind === children[0]?.kind) ? children[0]?.kind : undefined;
  const subjects = children.flatMap((child) => child.subjects);
  return { key, kind: kind ?? (caption === "module" ? "module" : "group"), caption, title, children, subjects };
}

function intoRuns(key: string, nodes: Leaf[]): Leaf[] {
  if (nodes.length <= MOST_CHILDREN) return nodes;
  const length = Math.max(RUNS, Math.ceil(nodes.length / RUNS));
  return Array.from({ length: Math.ceil(nodes.length / length) }, (_, index) => {
    const run = nodes.slice(index * length, (index + 1) * length);
    const runKey = `${key} ${index}`;
    return bundle(runKey, `${run.length} from`, run[0]?.title ?? "", intoRuns(runKey, run));
  });
}

function byKind({ key, children }: Group, { boxesKinds }: Scene): Leaf[] {
  const blocks = children.filter((child) => !isGroup(child));
  const kinds = groupBy(blocks, ({ kind }) => kind);
  const isMostlyOne = [...kinds.values()].some((alike) => alike.length > 0.75 * blocks.length);
  if (blocks.length <= MOST_UNSORTED || isMostlyOne) return children;
  const sorted = [...kinds].flatMap(([kind, alike]): Leaf[] => {
    if (alike.length === 1) return alike;
    const title = kindTitle(kind);
    const group: Group = {
      ...bundle(`${key} ${title}`, "", title, thinOut(`${key} ${title}`, alike)),
      isLoose: !boxesKinds,
    };
    return [group];
  });
  return [...children.filter(isGroup), ...sorted];
}

function thinOut(key: string, children: Leaf[]): Leaf[] {
  children.sort((a, b) => compareText(a.key, b.key));
  if (children.length <= MOST_CHILDREN) return children;
  const byType = [...groupBy(children, (child) => child.caption)].flatMap(([type, alike], _, types) =>
    alike.length === 1 || types.length === 1 || type === ""
      ? alike
      : [bundle(`${key} ${type}`, "every", type, intoRuns(`${key} ${type}`, alike))],
  );
  return intoRuns(key, byType);
}

/** A module call is one box, which says how many of its instances it holds. */
function moduleSuffix(stack: Stack, scene: Scene, group: Group, depth: number): string {
  const keys = new Set(
    group.subjects.map(
      (subject) => indexOf(stack).addressOf(scene.subjects[subject]?.instance ?? -1).modules[depth]?.key,
    ),
  );
  return keys.size > 1 ? ` ×${keys.size}` : formatKey([...keys][0]);
}

const trees = new WeakMap<Scene, Group>();

/** Sorts a scene's subjects into a tree in which no group has too many children to read. */
export function groupsOf(stack: Stack, scene: Scene): Group {
  return remember(trees, scene, () => treeOf(stack, scene));
}

function treeOf(stack: Stack, scene: Scene): Group {
  const root = bundle("", "", "", []);
  const groups = new Map<string, Group>();
  const moduleDepths = new Map<Group, number>();
  const alike = groupBy(scene.subjects.keys(), (index) => {
    const { instance, action, tone, place, tag, isStandIn } = scene.subjects[index] as SceneItem;
    const outcome = stack.instances[instance]?.outcome && tag;
    return [indexOf(stack).blockOf(instance), action, tone, place, outcome, isStandIn].join(" ");
  });
  // Waves and roles cut across modules. While every card fits, its caption names its module, in place of one more box.
  const places = new Set(scene.subjects.flatMap(({ place = [] }) => place));
  const isFlat = places.size > 0 && places.size + alike.size <= MOST_FLAT;
  for (const [key, subjects] of alike) {
    const first = scene.subjects[subjects[0] ?? 0] as SceneItem;
    const { place = [] } = first;
    const { modules } = indexOf(stack).addressOf(first.instance);
    const names = isFlat ? place : [...place, ...modules.map((step) => step.name)];
    let parent = root;
    for (const [depth, name] of names.entries()) {
      const groupKey = `${parent.key}/${name}`;
      const siblings = parent.children;
      parent = remember(groups, groupKey, () => {
        const group = bundle(groupKey, depth < place.length ? "" : "module", name, []);
        if (depth >= place.length) moduleDepths.set(group, depth - place.length);
        siblings.push(group);
        return group;
      });
      for (const subject of subjects) parent.subjects.push(subject);
    }
    const leaf = leafOf(stack, key, first);
    const inside = isFlat ? modules.at(-1)?.name : undefined;
    parent.children.push({ ...leaf, caption: inside ? `${inside} › ${leaf.caption}` : leaf.caption, subjects });
  }
  for (const [group, depth] of moduleDepths) group.title += moduleSuffix(stack, scene, group, depth);
  // Each wave or role stays a shape of its own, to keep its place in their order.
  for (const group of [...(places.size > 0 ? [] : [root]), ...groups.values()])
    group.children = thinOut(group.key, byKind(group, scene));
  return root;
}
