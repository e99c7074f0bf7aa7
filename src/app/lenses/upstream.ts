import { groupBy } from "../../model/collections.ts";
import type { Forecast } from "../../model/forecast.ts";
import type { Stack } from "../../model/review.ts";
import type { Scene, SceneCause } from "../../query/graph/picture.ts";
import { indexOf } from "../../query/stack-index.ts";
import { upstreamId } from "../../query/stack-order.ts";

/** A stack whose apply will change this one's next plan. It is drawn and selected like a cause. */
export interface Upstream {
  id: string;
  name: string;
  /** The instances whose arguments will differ, each with its forecast action. */
  reached: { instance: number; action: string }[];
}

/** The name of the stack that a data source or dependency reads. */
export function stackReadBy({ detail }: Stack, read: string | undefined): string | undefined {
  return detail.joined?.reads.find(({ name }) => name === read)?.stack;
}

export function upstreamsOf(stack: Stack): Upstream[] {
  const nameOf = ({ detail }: Forecast): string | undefined =>
    stackReadBy(stack, detail.reasons.find(({ upstream }) => upstream)?.upstream?.read);
  return [...groupBy(stack.forecast ?? [], nameOf)].flatMap(([name, forecasts]) => {
    const reached = forecasts.flatMap(({ address, action }) =>
      indexOf(stack)
        .atAddress(address)
        .map((instance) => ({ instance, action })),
    );
    return name !== undefined && reached.length > 0 ? [{ id: upstreamId(name), name, reached }] : [];
  });
}

/** What this plan leaves alone joins the scene with a tag, since it changes only in the next plan. */
export function withUpstreams(stack: Stack, scene: Scene, only?: ReadonlySet<number>): Scene {
  const upstreams = upstreamsOf(stack);
  if (upstreams.length === 0) return scene;
  const subjects = [...scene.subjects];
  const positions = new Map(subjects.map(({ instance }, position) => [instance, position]));
  const cards = upstreams.flatMap(({ id, name, reached }): SceneCause[] => {
    const starts = reached
      .filter(({ instance }) => !only || only.has(instance))
      .map(
        ({ instance, action }) =>
          positions.get(instance) ?? subjects.push({ instance, action, tone: "no-op", tag: "next plan" }) - 1,
      );
    const card = {
      id,
      short: name,
      title: `${name}, once it is applied`,
      place: "Upstream stack",
      tone: "note",
      isGuess: false,
    };
    return starts.length > 0 ? [{ ...card, starts, members: starts }] : [];
  });
  return { ...scene, subjects, causes: [...(scene.causes ?? []), ...cards] };
}
