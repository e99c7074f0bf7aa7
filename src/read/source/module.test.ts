import { beforeAll, expect, test } from "vitest";
import { readModule } from "./module.ts";
import { loadParser } from "./syntax.ts";

beforeAll(loadParser);

function read(files) {
  const encode = (content) =>
    new TextEncoder().encode(typeof content === "string" ? content : JSON.stringify(content, null, 1));
  const { module, problems } = readModule(
    ".",
    Object.entries(files).map(([name, text]) => ({ name, bytes: encode(text) })),
  );
  expect(problems).toEqual([]);
  return module;
}

/** Without places, so that two spellings can be compared. */
const bare = (value) =>
  JSON.parse(
    JSON.stringify(value, (key, item) =>
      key === "place" || (key === "blocks" && item[0]?.header)
        ? undefined
        : item instanceof Map
          ? Object.fromEntries(item)
          : item,
    ),
  );

const NATIVE = `
variable "size" {
  type      = map(number)
  default   = "$\${plain}"
  sensitive = true
  nullable  = false
}
provider "aws" {
  alias  = "west"
  region = "a"
}
resource "aws_thing" "a" {
  count      = 2
  provider   = aws.west
  name       = "a\\n\${var.size["k"]}"
  depends_on = [module.m]
  dynamic "rule" {
    for_each = var.size
    iterator = it
    content { port = it.value }
  }
  lifecycle {
    ignore_changes        = [tags["a"], name]
    replace_triggered_by  = [aws_thing.b[count.index].id]
    create_before_destroy = true
    precondition { condition = var.size }
  }
  provisioner "local-exec" {
    when    = destroy
    command = self.id
  }
}
check "up" {
  data "http" "site" {}
}
module "m" {
  source    = "./m"
  providers = { aws = aws.west }
  input     = 1
}
moved {
  from = module.m["a.b"].aws_thing.old[0]
  to   = aws_thing.a["x"]
}
import { to = module.m[each.key].aws_thing.a[each.value] }
`;

const JSON_SYNTAX = {
  "//": "a note",
  variable: { size: { type: "map(number)", default: "${plain}", sensitive: true, nullable: false } },
  provider: { aws: [{ alias: "west", region: "a" }] },
  resource: [
    {
      aws_thing: {
        a: {
          "//": "another",
          count: 2,
          provider: "aws.west",
          name: 'a\n${var.size["k"]}',
          depends_on: ["module.m"],
          dynamic: { rule: { for_each: "${var.size}", iterator: "it", content: { port: "${it.value}" } } },
          lifecycle: {
            ignore_changes: ['tags["a"]', "name"],
            replace_triggered_by: ["aws_thing.b[count.index].id"],
            create_before_destroy: true,
            precondition: [{ condition: "${var.size}" }],
          },
          provisioner: [{ "local-exec": { when: "destroy", command: "${self.id}" } }],
        },
      },
    },
  ],
  check: { up: { data: { http: { site: {} } } } },
  module: { m: { source: "./m", providers: { aws: "aws.west" }, input: 1 } },
  moved: [{ from: 'module.m["a.b"].aws_thing.old[0]', to: 'aws_thing.a["x"]' }],
  import: { to: "module.m[each.key].aws_thing.a[each.value]" },
};

test("meta-arguments are told from arguments", () => {
  const module = bare(read({ "main.tf": NATIVE }));
  const thing = module.resources["aws_thing.a"];
  expect(Object.keys(thing.arguments)).toEqual(["name", "rule"]);
  expect(thing).toMatchObject({
    provider: "aws.west",
    count: { value: 2 },
    dependsOn: [{ root: "module", steps: ["m"] }],
    ignoreChanges: [["tags", "a"], ["name"]],
    replaceTriggeredBy: [{ kind: "index" }],
    createBeforeDestroy: true,
    conditions: [{ root: "var" }],
    provisioning: [{ root: "self" }],
    arguments: { rule: { blocks: [{ dynamic: { iterator: "it" }, arguments: { port: { root: "it" } } }] } },
  });
  expect(module.resources["data.http.site"]).toMatchObject({ mode: "data", provider: "http" });
  expect(module.variables.size).toMatchObject({ type: { name: "map" }, sensitive: true, nullable: false });
  expect(module.calls.m).toMatchObject({ source: "./m", providers: { aws: "aws.west" } });
  expect(Object.keys(module.providers)).toEqual(["aws.west"]);
  expect(module.refactorings).toEqual([
    { kind: "moved", from: 'module.m["a.b"].aws_thing.old[0]', to: 'aws_thing.a["x"]' },
    { kind: "import", to: "module.m.aws_thing.a", reads: [] },
  ]);
});

test("JSON syntax gives what native syntax gives", () => {
  expect(bare(read({ "main.tf.json": JSON_SYNTAX }))).toEqual(bare(read({ "main.tf": NATIVE })));
});

test("places in a JSON string allow for its escapes", () => {
  const { place } = read({ "main.tf.json": JSON_SYNTAX }).resources.get("aws_thing.a").arguments.get("name").parts[1];
  const slice = ([start, end]) => place.file.text.slice(start, end);
  expect(slice([place.start, place.end])).toBe('var.size[\\"k\\"]');
  expect(place.file.literals.map(slice)).toEqual(expect.arrayContaining(["a\\n", "k", "2"]));
  expect(place.file.comments.map(slice)).toEqual(['"//": "a note"', '"//": "another"']);
});

test.each([
  ["all", "all"],
  ['["*"]', "all"],
  ["[all]", [["all"]]],
  [
    '["tags.Name", rule[0]]',
    [
      ["tags", "Name"],
      ["rule", 0],
    ],
  ],
])("ignore_changes = %s", (list, expected) => {
  const module = read({ "main.tf": `resource "t" "a" {\n lifecycle {\n ignore_changes = ${list}\n }\n}` });
  expect(module.resources.get("t.a").ignoreChanges).toEqual(expected);
});

test("overrides replace arguments and whole block types, and merge lifecycle and locals", () => {
  const resource = (body) => `resource "t" "a" {\n${body.join("\n")}\n}\n`;
  const locals = (body) => `locals {\n${body.join("\n")}\n}\n`;
  const overridden = read({
    "a_override.tf": resource(["x = 2", "b { n = 3 }", "lifecycle { prevent_destroy = true }"]) + locals(["l = 2"]),
    "override.tf.json": { resource: { t: { a: { x: 3 } } } },
    "z.tf":
      resource(["x = 1", "y = 1", "b { n = 1 }", 'dynamic "b" {}', "lifecycle { ignore_changes = all }"]) +
      locals(["l = 1", "m = 1"]),
  });
  const lifecycle = "lifecycle {\nignore_changes = all\nprevent_destroy = true\n}";
  const plain = read({
    "main.tf": resource(["x = 3", "y = 1", "b { n = 3 }", lifecycle]) + locals(["l = 2", "m = 1"]),
  });
  expect(bare(overridden)).toEqual(bare(plain));
});
