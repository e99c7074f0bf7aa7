import { expect, test } from "vitest";
import { fixtureFile } from "../../../fixtures/load.ts";
import { previewer } from "../../library.ts";

const BARE = '{\n    team = "a"\n    cost_centre = "CENTRE"\n  }';
const sourceWith = (tags, centre) => [
  {
    name: "main.tf",
    bytes: Buffer.from(
      `resource "aws_vpc" "main" {\n  cidr_block = "10.20.0.0/16"\n  tags = ${tags.replace("CENTRE", centre)}\n}\n`,
    ),
  },
];

test.each([
  ["taken out of a conditional", `true ? ${BARE} : {}`, BARE],
  ["put into a call", BARE, `merge(${BARE}, {})`],
])("an entry that changes in an object that is %s is the edit", async (_, old, now) => {
  const plan = fixtureFile("aws/deferred-module-depends-on/plan.tfplan").bytes;
  const predict = await previewer(plan, { before: sourceWith(old, "1100") });
  const { causes } = (await predict(sourceWith(now, "2400"))).stacks[0];
  const lines = causes.filter(({ roots }) => roots.includes("aws_vpc.main")).flatMap(({ edited }) => edited ?? []);
  expect(lines).toEqual([{ file: "main.tf", line: 5 }]);
});
