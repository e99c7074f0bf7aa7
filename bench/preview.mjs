// Times `whyplan preview` beside `terraform plan`, and a further prediction beside the first.

import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { unzipSync } from "fflate";
import { root } from "../scripts/run.mjs";
import { input } from "./inputs.mjs";
import { median, ms, printTable, RUNS, times, whyplan } from "./measure.mjs";

const SHOP = join(root, "fixtures/aws/shop-pr");
const run = promisify(execFile);

const zone = (letter) => `<item><zoneName>us-east-1${letter}</zoneName><zoneId>use1-${letter}</zoneId></item>`;
/** Even without a refresh, Terraform reads data sources, and the provider looks at a table whose key changes. */
const ANSWERS = {
  GetCallerIdentity: `<GetCallerIdentityResult><Account>123456789012</Account><UserId>A</UserId>
    <Arn>arn:aws:iam::123456789012:user/a</Arn></GetCallerIdentityResult>`,
  DescribeAvailabilityZones: `<availabilityZoneInfo>${[..."abcdef"].map(zone).join("")}</availabilityZoneInfo>`,
};

async function cloudStandIn() {
  const server = createServer(async (request, response) => {
    if (request.headers["x-amz-target"]) return response.end('{"Table":{"TableStatus":"ACTIVE"}}');
    const action = new URLSearchParams((await request.toArray()).join("")).get("Action");
    response.statusCode = Object.hasOwn(ANSWERS, action) ? 200 : 400;
    response.end(`<Response>${ANSWERS[action] ?? ""}</Response>`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

async function timed(program, args, options) {
  const start = performance.now();
  await run(program, args, { maxBuffer: 2 ** 28, ...options });
  return performance.now() - start;
}

async function besideTerraform(folder) {
  if (spawnSync("terraform", ["version"]).error)
    return console.log("Terraform is not on the PATH, so it is not timed.\n");
  const [cwd, server] = [join(folder, "shop"), await cloudStandIn()];
  cpSync(join(SHOP, "after"), cwd, { recursive: true });
  writeFileSync(join(cwd, "terraform.tfstate"), unzipSync(readFileSync(join(SHOP, "plan.tfplan")))["tfstate-prev"]);
  const env = {
    ...process.env,
    AWS_ENDPOINT_URL: `http://127.0.0.1:${server.address().port}`,
    AWS_ACCESS_KEY_ID: "none",
    AWS_SECRET_ACCESS_KEY: "none",
    CHECKPOINT_DISABLE: "1",
  };
  await run("terraform", ["init"], { cwd, env });
  const commands = {
    "`terraform plan -refresh=false`": ["terraform", ["plan", "-refresh=false", "-lock=false"]],
    "`whyplan preview`, from the state": [process.execPath, whyplan("preview", "terraform.tfstate")],
    "`whyplan preview`, from the plan": [process.execPath, whyplan("preview", join(SHOP, "plan.tfplan"))],
  };
  const results = Object.entries(commands).map(([name, command]) => ({ name, command, all: [] }));
  for (let round = 0; round < RUNS; round++)
    for (const { command, all } of results) all.push(await timed(...command, { cwd, env }));
  server.close();
  printTable(
    ["shop-pr", "Time", "Terraform's time over this"],
    results.map(({ name, all }) => [name, ms(median(all)), times(median(results[0].all), median(all))]),
  );
}

async function furtherPredictions(folder) {
  const cases = {
    "shop-pr": [join(SHOP, "plan.tfplan"), join(SHOP, "after"), "10.40.16.0/22", "10.40.N.0/24"],
    "10,002 instances": [
      input(folder, "10k.tfplan"),
      input(folder, "10k.source"),
      "connections = 871",
      "connections = N",
    ],
  };
  const rows = [];
  for (const [name, args] of Object.entries(cases)) {
    const rounds = [];
    for (let round = 0; round < RUNS; round++)
      rounds.push(JSON.parse((await run(process.execPath, [join(root, "bench/preview-again.mjs"), ...args])).stdout));
    for (const [part, label] of Object.entries({
      plan: "the predicted plan",
      review: "with its causes and findings",
    })) {
      const first = median(rounds.map(([time]) => time[part]));
      const further = median(rounds.flatMap((all) => all.slice(1).map((time) => time[part])));
      rows.push([`${name}, ${label}`, ms(first), ms(further), (further / first).toFixed(2)]);
    }
  }
  printTable(["Through the library", "First prediction", "After one edit", "Ratio"], rows);
}

export async function benchPreview(folder) {
  await besideTerraform(folder);
  await furtherPredictions(folder);
}
