import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { fixtureFolder } from "../../../fixtures/load.ts";
import { subexpressions } from "../../model/expression.ts";
import { formatPath } from "../../model/path.ts";
import { ExactNumber } from "../../model/value.ts";
import { readModule } from "./module.ts";
import { loadParser } from "./syntax.ts";
import { parseTemplate } from "./template.ts";

beforeAll(loadParser);

const read = (text, name = "main.tf") => readModule(".", [{ name, bytes: new TextEncoder().encode(text) }]);
const local = (source) => read(`locals {\n  x = ${source}\n}\n`).module.locals.get("x");
const slices = (file, list) => file[list].map(([start, end]) => file.text.slice(start, end));
const everyPart = (expression) => [expression, ...subexpressions(expression).flatMap(everyPart)];

function show(e) {
  if (e.kind === "traversal") return formatPath([e.root, ...e.steps]);
  if (e.kind === "literal") return e.value instanceof ExactNumber ? `exact:${e.value.text}` : JSON.stringify(e.value);
  const names = e.kind === "for" ? `for:${e.keyName ?? ""},${e.valueName}` : undefined;
  const head = (e.operator ?? e.name ?? names ?? e.kind) + (e.expandsLast || e.grouped ? "..." : "");
  return `(${[head, ...subexpressions(e).map(show)].join(" ")})`;
}

describe("expressions", () => {
  test.each([
    ['module.m["a"].out[0]', "module.m.a.out[0]"],
    ["a.0.b.1.2", "a[0].b[1][2]"],
    ["a.b[var.i].c", '(index (index a.b var.i) "c")'],
    ["(a.b).c", '(index a.b "c")'],
    ["1 + a.b * -c.d - 2 < 3 && !e.f || g == h", "(|| (&& (< (- (+ 1 (* a.b (- c.d))) 2) 3) (! e.f)) (== g h))"],
    ["a ? b : c ? d : e ? f : g", "(conditional a b (conditional c d (conditional e f g)))"],
    ["(a ? b : c) ? d : e", "(conditional (conditional a b c) d e)"],
    ["a ? b ? c : d : e", "(conditional a (conditional b c d) e)"],
    ["a.b[*].c[0]", '(splat a.b (index (index (item) "c") 0))'],
    ["a.b.*.c[0]", '(index (splat a.b (index (item) "c")) 0)'],
    ["a.b.*.c.0", '(splat a.b (index (index (item) "c") 0))'],
    ["a[*].b[*].c", '(splat a (splat (index (item) "b") (index (item) "c")))'],
    ["[-1, 1e3, 1.5E-2, 0.10, 007, null, true]", "(tuple -1 1000 0.015 0.1 7 null true)"],
    [
      "[-9007199254740993, 0.12345678901234567890123]",
      "(tuple exact:-9007199254740993 exact:0.12345678901234567890123)",
    ],
    ['{ a = 1, (b) = 2, "c d" : 3, null = 4, "${e}" = 5 }', '(object "a" 1 b 2 "c d" 3 "null" 4 e 5)'],
    ["{\n a = b\n (c) = d\n}", '(object "a" b c d)'],
    ["provider::a::f(1, b...)", "(provider::a::f... 1 b)"],
    ["{ for k, v in a.b : k => v... if v }", "(for:k,v... a.b k v v)"],
    ["[for v in a.b : v.id]", "(for:,v a.b v.id)"],
    ['" a\\n\\"\\u00e9\\\\ $${b} %%{c} "', '" a\\n\\"é\\\\ ${b} %{c} "'],
    ['"${a.b}"', "a.b"],
    ['" ${a} # ${b} "', '(template " " a " # " b " ")'],
    ['"a ${~ b ~} c"', '(template "a" b "c")'],
    ['"%{ if a } b %{ else }${c}%{ endif }"', '(conditional a " b " (template c ""))'],
    ['"%{ for v in a }${v},%{ endfor }"', '(join "" (for:,v a (template v ",")))'],
    ["<<E\n  a\\n ${b}\n\nE", '(template "  a\\\\n " b "\\n\\n")'],
    ["<<-E\n    a\n\n      b ${c}\n    E", '(template "a\\n\\n  b " c "\\n")'],
    ["<<-E\n  a\n${b}\n  E", '(template "  a\\n" b "\\n")'],
    ["<<E\n%{ for v in a ~}\n  ${v}\n%{ endfor ~}\nE", '(template (join "" (for:,v a (template "  " v "\\n"))) "")'],
    ["<<E\nE", '""'],
  ])("%j", (source, expected) => {
    expect(show(local(source))).toBe(expected);
    expect(everyPart(local(source)).filter((part) => !part.place)).toEqual([]);
  });

  test("places index the text, past characters outside ASCII", () => {
    const places = everyPart(local('f("é😀", a.b[0] + 1)')).map(({ place }) =>
      place.file.text.slice(place.start, place.end),
    );
    expect(places).toEqual(['f("é😀", a.b[0] + 1)', '"é😀"', "a.b[0] + 1", "a.b[0]", "1"]);
  });

  test("a template file has no delimiters and no backslash escapes", () => {
    expect(show(parseTemplate("a.tpl", ' "\\n" ${a}\nEND_OF_TEMPLATE\n'))).toBe(
      '(template " \\"\\\\n\\" " a "\\nEND_OF_TEMPLATE\\n")',
    );
    expect(show(parseTemplate("a.tpl", "${a}"))).toBe("a");
    expect(parseTemplate("a.tpl", "${a")).toBeUndefined();
  });
});

describe("a file", () => {
  const text =
    'locals { # one\n  x = { "k" = "a${b["c"]}d", n = /* two */ 12 }\n  y = <<E\n e\nE\n}\nterraform {\n  z = "f"\n}';

  test("lists its comments, literals and statements, in unused blocks too", () => {
    const { file } = read(text).module.locals.get("x").place;
    expect(slices(file, "comments")).toEqual(["# one", "/* two */"]);
    expect(slices(file, "literals")).toEqual(["a", "c", "d", "12", " e\n", "f"]);
    expect(slices(file, "statements").map((statement) => statement.split(" ")[0])).toEqual(["x", '"k"', "n", "y", "z"]);
  });

  test("reads the same with a byte order mark and CRLF", () => {
    expect(read(`\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual(read(text));
  });
});

describe("text that does not parse", () => {
  test.each([
    ["an open bracket", 'f(var.a, "hunter2",'],
    ["an open string", '"hunter2 ${var.a}'],
    ["a stray token", 'var.a @ "hunter2"'],
  ])("%s costs only its own argument", (_, broken) => {
    const { module, problems } = read(
      `resource "t" "a" {\n  before = 1\n  bad = ${broken}\n  # note\n  after = 2\n}\n\nresource "t" "b" {\n  c = 3\n}\n`,
    );
    const found = module.resources.get("t.a").arguments;
    expect([...found.values()].map(show)).toEqual(["1", "(references var.a)", "2"]);
    expect(show(module.resources.get("t.b").arguments.get("c"))).toBe("3");
    expect(slices(found.get("bad").place.file, "literals")).toEqual(["1", broken, "2", "3"]);
    expect(slices(found.get("bad").place.file, "comments")).toEqual(["# note"]);
    expect(problems).toMatchObject([{ kind: "unparsed", message: expect.stringMatching(/^main\.tf .* line 3,/) }]);
  });

  test("comments inside it are still listed", () => {
    const { file } = local('[\n    "#1", # old key\n    @\n  ]').place;
    expect(slices(file, "comments")).toEqual(["# old key"]);
  });

  test("a heredoc beside the fault is not taken for arguments", () => {
    const { module } = read("locals {\na = <<E\npassword = hunter2\nE\nb = @\n}\n");
    expect([...module.locals.keys()]).toEqual(["a", "b"]);
  });

  test.each([
    ["a long sum", Array(10_000).fill("var.a").join(" + ")],
    ["deep brackets", `${"([".repeat(10_000)}var.a${"])".repeat(10_000)}`],
    ["endless white space", `var.a +${" ".repeat(500_000)}1`],
    ["deep strings", `${'"${'.repeat(2_000)}var.a${'}"'.repeat(2_000)}`],
    ["a long chain of conditionals", `${"var.a ? 1 : ".repeat(5_000)}2`],
    ["a long chain of steps", `f(var.a)${"[*].b".repeat(10_000)}`],
    ["deep directives", `"${"%{if var.a}".repeat(2_000)}${"%{endif}".repeat(2_000)}"`],
  ])("%s becomes a bag", (_, source) => {
    const bag = local(source);
    expect(bag.kind).toBe("references");
    expect(show(bag.references[0])).toBe("var.a");
  });

  test("deep blocks and deep JSON are reported", () => {
    expect(read(`resource "t" "a" {\n${"b {\n".repeat(5_000)}${"}\n".repeat(5_001)}`).problems).toHaveLength(1);
    const json = `{"locals": {"a": ${"[".repeat(50_000)}${"]".repeat(50_000)}}}`;
    expect(read(json, "main.tf.json").problems).toHaveLength(1);
  });

  test("no mutation of real source throws, or gives a range outside its file", () => {
    const files = ["aws/shop-pr/after", "features/tf-json/after"]
      .flatMap(fixtureFolder)
      .filter(({ name }) => /\.tf/.test(name));
    const insert = fc.constantFrom(
      "",
      ...'" { } [ ] ( ) ${ %{ ~} <<E\n \n /* # = ? : . , \\ \0 😀 [*] ... for'.split(" "),
    );
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(30), insert), { minLength: 1, maxLength: 4 });
    const property = fc.property(fc.constantFrom(...files), edits, ({ name, bytes }, changes) => {
      const text = changes.reduce((text, [at, length, added]) => {
        const start = at % text.length;
        return text.slice(0, start) + added + text.slice(start + length);
      }, new TextDecoder().decode(bytes));
      const [block] = read(text, name).module.resources.values();
      const file = block?.place.file;
      const ranges = file ? [...file.literals, ...file.comments, ...file.statements] : [];
      expect(ranges.filter(([start, end]) => !(start >= 0 && start < end && end <= file.text.length))).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
