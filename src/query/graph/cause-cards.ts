import { append } from "../../model/collections.ts";
import { digest } from "../../model/digest.ts";
import type { Stack } from "../../model/review.ts";
import { indexOf } from "../stack-index.ts";
import type { Card, Edge, Scene, SceneCause } from "./picture.ts";

const MOST_CAUSES = 12;
/** The name under which the causes beyond those are opened. */
export const MORE_CAUSES = "causes";

/** By cause: the instances at which its chains start. */
function startsOf({ detail: { links, sources } }: Stack): Map<string, number[]> {
  const starts = new Map<string, number[]>();
  for (const { back = {}, source, to } of links) {
    for (const [cause, before] of Object.entries(back)) {
      if (before === -1) append(starts, cause, sources[source ?? -1]?.instances[0] ?? to);
    }
  }
  return starts;
}

/** Adds causes to a scene, each joined to what it changes directly. One that changes nothing in the scene is left out. */
export function withCauses(stack: Stack, scene: Scene, causes: Omit<SceneCause, "members" | "starts">[]): Scene {
  const positions = new Map(scene.subjects.map(({ instance }, subject) => [instance, subject]));
  const subjectsAt = (instances: readonly number[]): number[] => instances.flatMap((one) => positions.get(one) ?? []);
  const led = new Set([...new Set(scene.connections.map(({ to }) => to))].flat());
  // Every block of a new or removed module starts a chain, and an arrow to those in front is enough.
  const follows = (subject: number): boolean =>
    led.has(subject) && ["create", "delete"].includes(scene.subjects[subject]?.action ?? "");
  const roots = startsOf(stack);
  const placed = causes.flatMap((cause): SceneCause[] => {
    const own = subjectsAt(roots.get(cause.id) ?? []);
    const members = subjectsAt(indexOf(stack).ofCause(cause.id));
    const choices = [own.filter((one) => !follows(one)), own, members.filter((one) => !led.has(one)), members];
    const starts = choices.find((subjects) => subjects.length > 0);
    return starts ? [{ ...cause, starts, members: [...new Set([...starts, ...members])] }] : [];
  });
  return { ...scene, causes: placed };
}

interface CauseCards {
  cards: Card[];
  edges: Omit<Edge, "id">[];
  /** By cause id. */
  cardOf: Map<string, string>;
}

/** The first causes have a card each, and the rest share one until it is opened. */
export function causeCardsOf(
  { causes = [], subjects }: Scene,
  isOpen: boolean,
  cardsOf: (subjects: readonly number[]) => string[],
): CauseCards {
  const shown = isOpen || causes.length <= MOST_CAUSES + 1 ? causes.length : MOST_CAUSES;
  const ids = causes.slice(0, shown).map(({ id }) => `k${digest(id, 8)}`);
  const idAt = (position: number): string => ids[position] ?? "more";
  const cards = causes
    .slice(0, shown + 1)
    .map(({ id, title, short, place, change, tone, severity, starts }, position): Card => {
      const instance = subjects[starts[0] ?? -1]?.instance ?? -1;
      const card = { id: idAt(position), action: "cause", counts: [], size: 1, instance };
      if (position < shown)
        return { ...card, caption: place, title, short, name: title, tone, severity, cause: { id, change } };
      const rest = `${causes.length - shown} more causes`;
      return {
        ...card,
        caption: "",
        title: rest,
        short: rest,
        name: rest,
        tone: "cause",
        group: MORE_CAUSES,
        cause: { id },
      };
    });
  const edges = causes.flatMap(({ starts, isGuess }, position) =>
    cardsOf(starts).map((to) => ({
      from: idAt(position),
      to,
      style: isGuess ? ("guess" as const) : ("value" as const),
    })),
  );
  return { cards, edges, cardOf: new Map(causes.map(({ id }, position) => [id, idAt(position)])) };
}
