import { instance } from "@viz-js/viz";
import { describe, expect, it } from "vitest";
import { fixtureFile } from "../../../fixtures/load.ts";
import type { Stack } from "../../model/review.ts";
import { openFiles } from "../../open/index.ts";
import { explanationOf } from "../../report/resource/explanation.ts";
import { NO_WHAT_IF, scopeOf } from "../lenses/scope.ts";
import { layoutDot, placementOf } from "./dot.ts";
import { fold } from "./fold.ts";
import { orderScene, scopeScene } from "./lens-scenes.ts";
import { lightOf } from "./light.ts";
import { plainPlacement } from "./plain-placement.ts";
import { causesScene, dependenciesScene } from "./scenes.ts";

const stackOf = async (name: string) => (await openFiles([fixtureFile(`${name}/plan.tfplan`)])).review.stacks[0];
const oneTag = await stackOf("aws/deferred-module-depends-on");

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
  ])("keeps 10,000 instances in %s to a few cards, and loses none", (_, address) => {
    const stack = estate(Array.from({ length: 10_000 }, (_, n) => address(n)));
    const { cards } = fold(stack, dependenciesScene(stack)).picture;
    expect(cards.length).toBeLessThanOrEqual(40);
    expect(cards.reduce((sum, card) => sum + card.size, 0)).toBe(10_000);
  });
});

it("opens on what a target names, however much is left out", () => {
  const stack = estate(Array.from({ length: 500 }, (_, n) => `module.m${n % 35}.t.r${n}`));
  const changing = { ...stack, instances: stack.instances.map((each) => ({ ...each, action: "update" })) };
  const scope = scopeOf(changing, { ...NO_WHAT_IF, addresses: ["module.m1.t.r1"] });
  const { cards } = fold(changing, scopeScene(changing, scope, undefined)).picture;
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

it.each(["aws/shop-pr", "features/awkward-keys"])("places all of %s, with Graphviz and without", async (name) => {
  const stack = await stackOf(name);
  const { picture } = fold(stack, dependenciesScene(stack));
  const output = JSON.parse((await instance()).renderString(layoutDot(picture), { format: "json0" }));
  for (const { shapes, routes } of [placementOf(picture, output), plainPlacement(picture)]) {
    expect(Object.keys(routes).sort()).toEqual(picture.edges.map((edge) => edge.id).sort());
    expect(new Set(picture.cards.map(({ id }) => `${shapes[id].x} ${shapes[id].y}`)).size).toBe(picture.cards.length);
    for (const { id, box } of picture.cards.filter((card) => card.box)) {
      expect(shapes[id].x).toBeGreaterThan(shapes[box].x);
      expect(shapes[id].y + shapes[id].height).toBeLessThan(shapes[box].y + shapes[box].height);
    }
  }
});

it.each(["across", "down"] as const)("lays waves and roles out in their order, going %s", async (direction) => {
  const stack = await stackOf("aws/shop-pr");
  const scope = scopeOf(stack, { ...NO_WHAT_IF, addresses: ["aws_ssm_parameter.release"] });
  const [axis, length] = direction === "down" ? ["y", "height"] : ["x", "width"];
  for (const [scene, titles] of [
    [orderScene(stack, undefined), [1, 2, 3, 4, 5, 6].map((wave) => `Wave ${wave}`)],
    [scopeScene(stack, scope, undefined), ["Pulled in", "Asked for", "Left out"]],
  ]) {
    const { picture } = fold(stack, scene, { "/Left out": true });
    const output = JSON.parse((await instance()).renderString(layoutDot(picture, direction), { format: "json0" }));
    const { shapes } = placementOf(picture, output, direction);
    const lanes = titles.map((title) => shapes[picture.boxes.find((box) => box.title === title).id]);
    for (const [at, lane] of lanes.slice(1).entries())
      expect(lane[axis]).toBeGreaterThan(lanes[at][axis] + lanes[at][length]);
  }
});
