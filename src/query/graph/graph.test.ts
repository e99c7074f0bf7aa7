import { describe, expect, it } from "vitest";
import { fixtureFile } from "../../../fixtures/load.ts";
import type { Stack } from "../../model/review.ts";
import { openFiles } from "../../open/index.ts";
import { explanationOf } from "../../report/resource/explanation.ts";
import { NO_WHAT_IF, scopeOf } from "../lenses/scope.ts";
import { drawingOf } from "./detail.ts";
import { focused } from "./focus.ts";
import { fold } from "./fold.ts";
import { orderScene, scopeScene } from "./lens-scenes.ts";
import { lightOf } from "./light.ts";
import { causesScene, dependenciesScene } from "./scenes.ts";

const stackOf = async (name: string) => (await openFiles([fixtureFile(`${name}/plan.tfplan`)])).review.stacks[0];
const oneTag = await stackOf("aws/deferred-module-depends-on");
const shop = await stackOf("aws/shop-pr");
const draw = (stack, scene, chosen = {}, kept = undefined) =>
  drawingOf({ stack, scene, chosen }, { room: { x: 640, y: 620 }, kept });

function estate(addresses: string[]): Stack {
  const instances = addresses.map((address) => ({ ...oneTag.instances[0], address }));
  return { ...oneTag, instances, dependencies: {}, findings: [] };
}

describe("folding", () => {
  it("stacks instances and boxes modules", () => {
    const { picture } = fold(oneTag, causesScene(oneTag));
    expect(picture.boxes.map((box) => box.title)).toEqual(["module.zones"]);
    expect(picture.cards.find((card) => card.title === "private")).toMatchObject({ size: 2, action: "replace" });
  });

  it("merges the edges of a folded module", () => {
    const { picture } = fold(oneTag, causesScene(oneTag), { "/zones": false });
    expect(picture.cards).toHaveLength(2);
    expect(picture.edges).toMatchObject([{ style: "wait" }]);
  });

  it.each([
    ["one type", (n: number) => `t.r${n}`],
    ["many types", (n: number) => `t${n}.r`],
    ["many modules", (n: number) => `module.m${n % 500}.t.r${n}`],
    ["one keyed module", (n: number) => `module.m[${n % 20}].t.r${Math.floor(n / 20)}`],
  ])("keeps 10,000 instances in %s within the pane, and loses none", (_, address) => {
    const stack = estate(Array.from({ length: 10_000 }, (_, n) => address(n)));
    const { picture, placement } = draw(stack, dependenciesScene(stack));
    const { cards } = picture;
    expect(Math.max(placement.width - 640, placement.height - 620)).toBeLessThanOrEqual(0);
    expect(cards.reduce((sum, card) => sum + card.size, 0)).toBe(10_000);
  });
});

it("opens on what a target names, however much is left out", () => {
  const stack = estate(Array.from({ length: 500 }, (_, n) => `module.m${n % 35}.t.r${n}`));
  const changing = { ...stack, instances: stack.instances.map((each) => ({ ...each, action: "update" })) };
  const scope = scopeOf(changing, { ...NO_WHAT_IF, addresses: ["module.m1.t.r1"] });
  const { cards } = draw(changing, scopeScene(changing, scope, undefined)).picture;
  expect(cards.map(({ name, size }) => `${name} ${size}`).sort()).toEqual(["Left out 499", "module.m1.t.r1 1"]);
});

it("lights and labels the chain to the selection, and nothing beside it", () => {
  const folded = fold(oneTag, causesScene(oneTag));
  const subnet = oneTag.instances.findIndex(({ address }) => address.endsWith("aws_subnet.private[0]"));
  const light = lightOf(oneTag, folded, subnet, explanationOf(oneTag, subnet).chains[0].links);
  const lit = folded.picture.cards.filter((card) => light.cards.includes(card.id));
  expect(lit.map((card) => card.title).sort()).toEqual(["main", "open", "private"]);
  expect(light.edges.map((edge) => edge.label).sort()).toEqual(["depends_on", expect.stringMatching(/^names/)]);
});

it("draws a stand-in for what a filter hides of a chain", () => {
  const subnet = oneTag.instances.findIndex(({ address }) => address.endsWith("aws_subnet.private[0]"));
  const { cards, edges } = fold(oneTag, causesScene(oneTag, new Set([subnet]))).picture;
  expect(cards.map(({ title, tag }) => `${title} ${tag}`).sort()).toEqual([
    "main filtered out",
    "open filtered out",
    "private[0] undefined",
  ]);
  expect(edges).toHaveLength(2);
});

it("marks a what-if with its own findings", () => {
  const scope = scopeOf(shop, { ...NO_WHAT_IF, addresses: ["aws_sns_topic.on_call"] });
  expect(causesScene(shop).subjects.some(({ severity }) => severity === "danger")).toBe(true);
  expect(scopeScene(shop, scope, undefined).subjects.filter(({ severity }) => severity === "danger")).toEqual([]);
});

it("focuses on what is within so many hops, and counts the rest", () => {
  const on = oneTag.instances.findIndex(({ address }) => address === "aws_vpc.main");
  const sizes = [1, 2].map((hops) => focused(causesScene(oneTag), { on, hops }));
  expect(sizes.map(({ subjects, outOfFocus }) => [subjects.length, outOfFocus])).toEqual([
    [4, 3],
    [7, 0],
  ]);
});

it("lays waves and roles out in their order", () => {
  const scope = scopeOf(shop, { ...NO_WHAT_IF, addresses: ["aws_ssm_parameter.release"] });
  for (const [scene, titles] of [
    [orderScene(shop, undefined), [1, 2, 3, 4, 5, 6].map((wave) => `Wave ${wave}`)],
    [scopeScene(shop, scope, undefined), ["Pulled in", "Asked for", "Left out"]],
  ]) {
    const { picture, placement } = draw(shop, scene, { "/Left out": true });
    const at = (shape) => placement.shapes[shape.id];
    const outermost = [...picture.boxes, ...picture.cards].filter(({ box }) => !box);
    const isBefore = (a, b) => at(a).y + at(a).height < at(b).y || at(a).x + at(a).width < at(b).x;
    const ordered = titles.map((title) => outermost.find((shape) => shape.title === title));
    expect(ordered.slice(1).every((shape, position) => isBefore(ordered[position], shape))).toBe(true);
  }
});

it("moves no card to another side of any other when a module opens, and puts all back when it folds", () => {
  const scene = dependenciesScene(shop);
  const first = draw(shop, scene);
  const opened = draw(shop, scene, { "/service": true }, first);
  expect(opened.picture.cards.length).toBeGreaterThan(first.picture.cards.length);
  const [was, now] = [first.placement.shapes, opened.placement.shapes];
  const ids = first.picture.cards.filter(({ box }) => !box).map(({ id }) => id);
  for (const [a, b] of ids.flatMap((one) => ids.map((other) => [one, other]))) {
    if (was[a].x < was[b].x) expect(now[a].x).toBeLessThan(now[b].x);
    if (was[a].x === was[b].x && was[a].y < was[b].y) expect(now[a].y).toBeLessThan(now[b].y);
  }
  expect(draw(shop, scene, {}, opened).placement).toEqual(first.placement);
});

it("keeps each card in its column when an action changes and a resource is added", () => {
  const first = draw(shop, causesScene(shop));
  const isNext = (one) => one.address.includes("aws_vpc.this");
  const instances = shop.instances.map((one) =>
    isNext(one) || one.action === "update" ? { ...one, action: "replace" } : one,
  );
  const changed = { ...shop, instances };
  const next = draw(changed, causesScene(changed), {}, first);
  expect(next.picture.cards).toHaveLength(first.picture.cards.length + 1);
  const order = ({ placement: { shapes } }, axis) =>
    first.picture.cards.map(({ id }) => id).sort((a, b) => Math.round((shapes[a][axis] - shapes[b][axis]) / 60));
  expect(order(next, "x")).toEqual(order(first, "x"));
});
