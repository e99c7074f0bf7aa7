// Compares whyplan with the real CLI on random configurations and edits: the scope of -target and -exclude, the copied
// command, the findings of a what-if, and the apply order. Needs the CLI on PATH, and the hashicorp/tls provider.
//   node scripts/differential.mjs [--cli terraform|tofu] [--first SEED] [--cases N] [--folder DIR]
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { createServer } from "vite";
import { orderDifferences } from "./differential/apply-graph.mjs";
import { graphOf, optionsOf, planWith, recordedCase } from "./differential/record.mjs";

const { values: settings } = parseArgs({
  options: {
    cli: { type: "string", default: "terraform" },
    first: { type: "string", default: "1" },
    cases: { type: "string", default: "100" },
    folder: { type: "string", default: join(tmpdir(), "whyplan-differential") },
  },
});
const { cli } = settings;

const root = fileURLToPath(new URL("..", import.meta.url));
const vite = await createServer({ root, configFile: false, server: { middlewareMode: true, ws: false, watch: null } });
const load = (path) => vite.ssrLoadModule(`/src/${path}.ts`);
const { openFiles } = await load("open/index");
const { orderOf } = await load("model/apply/order");
const { isInScope, NO_WHAT_IF, scopeOf } = await load("query/lenses/scope");
const { targetsForCause } = await load("query/lenses/cause-targets");
const { whatIfFindings } = await load("query/lenses/what-if-findings");
const { findingCards } = await load("report/findings/index");
const { commandsFor } = await load("report/lenses/commands");

const stackIn = async (file) =>
  (await openFiles([{ name: "plan.tfplan", bytes: readFileSync(file) }])).review.stacks[0];
const isManaged = ({ address }) => !/(^|\.)data\./.test(address);

function differences(claimed, real) {
  return [
    ...claimed.filter((item) => !real.includes(item)).map((item) => `only whyplan has ${item}`),
    ...real.filter((item) => !claimed.includes(item)).map((item) => `only ${cli} has ${item}`),
  ];
}

/** The options of a copied command, as a shell splits them. */
function optionsIn({ posix }) {
  return execFileSync("sh", ["-c", `printf '%s\\n' ${posix}`], { encoding: "utf8" })
    .trim()
    .split("\n")
    .slice(2);
}

/** Each check gives its name, what it asked, and the differences that it found. */
async function* checksOf(folder, recorded) {
  const stack = await stackIn(planWith(cli, folder, recorded.options).file);
  const order = orderOf(stack);
  yield [order.cycle ? "order, with a cycle" : "order", "", orderDifferences(stack, order, recorded)];

  const [firstStep] =
    findingCards(stack)
      .find(({ rule }) => rule === "apply-cycle")
      ?.fix.code?.split(/\n(?! )/) ?? [];
  if (firstStep) {
    const { graphError } = graphOf(cli, folder, planWith(cli, folder, optionsIn({ posix: firstStep })).file);
    yield ["first step of the fix for a cycle", firstStep, graphError ? [graphError] : []];
  }

  for (const probe of recorded.probes) {
    const real = planWith(cli, folder, optionsOf(probe, recorded.options));
    if (real.error) continue;
    const scope = scopeOf(stack, probe);
    const inScope = stack.instances.filter((instance, at) => isInScope(scope.roles[at]) && isManaged(instance));
    const addresses = inScope.map(({ address }) => address);
    const asked = real.options.join(" ");
    yield [
      scope.options.destroy ? "scope of a destroy" : "scope",
      asked,
      differences(addresses, Object.keys(real.actions)),
    ];
    const named = (findings) => findings.map(({ rule, address, severity }) => `${rule} (${severity}) at ${address}`);
    const raised = named((await stackIn(real.file)).findings);
    yield ["findings of a what-if", asked, differences(named(whatIfFindings(stack, scope)), raised)];
  }

  // The command for one cause must plan every change of that cause, with the same action.
  for (const { id } of recorded.graphError ? [] : stack.causes.slice(0, 2)) {
    const { addresses } = targetsForCause(stack, id);
    const options = optionsIn(commandsFor(stack, { ...NO_WHAT_IF, addresses }));
    const { actions = {}, error } = planWith(cli, folder, options);
    const wanted = stack.instances.filter((instance) => isManaged(instance) && instance.causes.includes(id));
    const actionAt = (address) => (actions[address]?.length === 2 ? "replace" : actions[address]?.[0]);
    const missed = wanted.filter(({ address, action }) => actionAt(address) !== action);
    yield ["copied command", options.join(" "), error ? [error] : missed.map(({ address }) => `misses ${address}`)];
  }
}

const tally = new Map();
let skipped = 0;
for (let seed = Number(settings.first); seed < Number(settings.first) + Number(settings.cases); seed++) {
  const folder = join(settings.folder, `${cli}-${seed}`);
  const recorded = recordedCase(cli, folder, seed);
  if (recorded.skipped) skipped++;
  else {
    for await (const [check, asked, found] of checksOf(folder, recorded)) {
      const { agreed, total } = tally.get(check) ?? { agreed: 0, total: 0 };
      tally.set(check, { agreed: agreed + Number(found.length === 0), total: total + 1 });
      if (found.length > 0) console.log(`${cli}-${seed}: ${check}: ${asked}: ${found.slice(0, 3).join("; ")}`);
    }
  }
}
await vite.close();

for (const [check, { agreed, total }] of [...tally].sort()) console.log(`${check}: ${agreed} of ${total} agree`);
console.log(`${settings.cases} cases, of which ${skipped} skipped because ${cli} could not plan them.`);
process.exitCode = [...tally.values()].every(({ agreed, total }) => agreed === total) ? 0 : 1;
