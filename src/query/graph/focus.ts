import { remember, unique } from "../../model/collections.ts";
import type { Scene } from "./picture.ts";

/** An instance, or a cause by its id, and how many edges away from it the picture ends. */
export interface Focus {
  on: number | string;
  hops: number;
}

/** The subjects that lead to these, or follow from them, within so many hops. */
function within({ connections }: Scene, starts: number[], hops: number, near: "from" | "to"): Set<number> {
  const reached = new Set(starts);
  for (let hop = 0; hop < hops; hop++) {
    const touched = new Map<readonly number[], boolean>();
    const ends = connections
      .filter((one) => remember(touched, one[near], () => one[near].some((subject) => reached.has(subject))))
      .map((one) => one[near === "from" ? "to" : "from"]);
    for (const end of unique(ends)) for (const subject of end) reached.add(subject);
  }
  return reached;
}

/** The part of a scene around the selection, or all of it if the selection is not there. */
export function focused(scene: Scene, { on, hops }: Focus): Scene {
  const cause = scene.causes?.find(({ id }) => id === on);
  const own = cause?.starts ?? [...scene.subjects.keys()].filter((subject) => scene.subjects[subject]?.instance === on);
  if (own.length === 0) return scene;
  const near = cause
    ? within(scene, own, hops - 1, "from")
    : [...within(scene, own, hops, "from"), ...within(scene, own, hops, "to")];
  const positions = new Map(unique(near).map((subject, at) => [subject, at]));
  const lists = new Map<readonly number[], number[]>();
  const kept = (subjects: readonly number[]): number[] =>
    remember(lists, subjects, () => subjects.flatMap((subject) => positions.get(subject) ?? []));
  const subjects = [...positions.keys()].flatMap((subject) => scene.subjects[subject] ?? []);
  const instancesIn = (items: Scene["subjects"]): number => new Set(items.map(({ instance }) => instance)).size;
  return {
    ...scene,
    subjects,
    connections: scene.connections
      .map((one) => ({ ...one, from: kept(one.from), to: kept(one.to) }))
      .filter(({ from, to }) => from.length > 0 && to.length > 0),
    causes: scene.causes
      ?.map((one) => ({ ...one, starts: kept(one.starts), members: kept(one.members) }))
      .filter(({ starts }) => starts.length > 0),
    outOfFocus: instancesIn(scene.subjects) - instancesIn(subjects),
  };
}
