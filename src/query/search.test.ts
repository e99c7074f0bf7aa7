import { expect, it } from "vitest";
import { instance, stackOf } from "../../fixtures/sketch.ts";
import { SENSITIVE } from "../model/shown.ts";
import { instancesAt, nearAddresses } from "./lookup.ts";
import { facetsOf, matching } from "./search.ts";

const stack = stackOf([
  instance("aws_vpc.main", "update", { provider: "aws", before: { cidr: "10.0.0.0/16", tags: { Team: "Shop" } } }),
  instance('module.app["a.b"].aws_instance.web[0]', "replace", { provider: "aws", after: { key: SENSITIVE } }),
  instance('module.app["c"].module.db.random_id.name', "no-op", { provider: "random" }),
  { ...instance("module.apple.random_id.name", "no-op", { provider: "random" }), movedFrom: "random_id.old" },
]);
const find = (filters) => matching(stack, { text: "", actions: [], modules: [], providers: [], ...filters });

it("needs every word, in the address or a value, in any case", () => {
  expect(find({ text: "AWS_" })).toEqual([0, 1]);
  expect(find({ text: " aws  team shop 10.0 " })).toEqual([0]);
  expect(find({ text: "shop web" })).toEqual([]);
  expect(find({ text: "sensitive" })).toEqual([]);
});

it("finds an address as the app writes it, without keys", () => {
  for (const text of ["module.app.aws_instance.web", "module.app.aws_instance.web[0]", "app › aws_instance.web ×2"])
    expect(find({ text })).toEqual([1]);
});

it("filters by action, module and provider", () => {
  expect(find({ actions: ["replace", "move"] })).toEqual([1, 3]);
  expect(find({ modules: ["module.app"] })).toEqual([1, 2]);
  expect(find({ modules: [""] })).toEqual([0]);
  expect(find({ modules: ["module.app"], providers: ["random"] })).toEqual([2]);
  expect(facetsOf(stack)).toEqual({
    actions: ["replace", "update", "move", "no-op"],
    modules: ["", "module.app", "module.app.module.db", "module.apple"],
    providers: ["aws", "random"],
  });
});

it("finds what an address covers", () => {
  expect(instancesAt(stack, "module.app")).toEqual([1, 2]);
  expect(instancesAt(stack, 'module.app["c"]')).toEqual([2]);
  expect(instancesAt(stack, "module.app.aws_instance.web")).toEqual([1]);
  expect(instancesAt(stack, "random_id.old")).toEqual([3]);
  expect(instancesAt(stack, "not an address")).toEqual([]);
});

it("suggests near addresses", () => {
  expect(nearAddresses([stack], "aws_vpc.mian")).toEqual(["aws_vpc.main"]);
  expect(nearAddresses([stack], "aws_instance.web")).toEqual(["module.app.aws_instance.web"]);
  expect(nearAddresses([stack], "module.app[a.b].aws_instance.web[0]")).toEqual([stack.instances[1].address]);
  expect(nearAddresses([stack], "google_thing.x")).toEqual([]);
});
