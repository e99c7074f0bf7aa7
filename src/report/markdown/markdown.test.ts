import fc from "fast-check";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { describe, expect, test } from "vitest";
import { cases, fixtureFile, fixtureJson } from "../../../fixtures/load.ts";
import { openInputs } from "../../open/index.ts";
import { folded, text } from "../document/blocks.ts";
import { Budget } from "./budget.ts";
import { codeSpan, fence, inline, link, tableRow } from "./escape.ts";
import { reviewMarkdown } from "./index.ts";
import { mermaidLabel } from "./mermaid.ts";
import { markdownParts } from "./printer.ts";

const open = async (...names) => {
  const inputs = names.map((name) => ({ file: fixtureFile(`${name}/plan.tfplan`), stackName: name }));
  return (await openInputs(inputs, { unchangedValues: false })).review;
};
const shop = await open("aws/shop-pr");

const render = (markdown) =>
  micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
/** A forge looks for mentions and references only outside code. */
const outsideCode = (html) => html.replace(/<code[^>]*>[^<]*<\/code>/g, " ").replace(/&quot;/g, '"');
const tagsOf = (html) => outsideCode(html).match(/<[^>]*>/g) ?? [];
const ACTS = /@\w|#\d|GH-\d|!\d|:\w+:|https?:|www\.|\$|^\/\w/m;

const PIECES = [
  ...[
    "`",
    "```",
    "~~~",
    "|",
    "\\|",
    "\\",
    "\n",
    "\r\n",
    "\n\n",
    " ",
    "\t",
    "*",
    "**",
    "_",
    "a",
    "1.",
    "# ",
    "> ",
    "- ",
  ],
  ...["</details>", "<img src=x>", "<!--", "-->", "&lt;", "[a](b)", "![a](b)", "[^1]", "$x$", "\u202e", "\n/merge"],
  ...[
    "@someone",
    "@acme/team",
    "#12",
    "GH-12",
    "!12",
    "acme/infra#3",
    ":tada:",
    "https://example.com",
    "a@example.com",
  ],
];
const hostile = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 }).map((parts) => parts.join(""));
const always = (property, numRuns = 300) => fc.assert(property, { seed: 7, numRuns });

describe("text from a plan stays text", () => {
  test("in a sentence", () => {
    always(
      fc.property(hostile, hostile, hostile, (prose, name, value) => {
        const html = render(inline(["Of ", prose, { code: name }, { value }, "."]));
        expect(tagsOf(html)).toEqual(["<p>", "</p>"]);
        expect(outsideCode(html)).not.toMatch(ACTS);
      }),
    );
  });

  test("in a fold's summary", () => {
    always(
      fc.property(hostile, hostile, (prose, name) => {
        const page = render(
          [...markdownParts(folded([prose, { code: name }], text(["end"])), new Budget({}))].join(""),
        );
        expect(tagsOf(page)).toEqual(["<details>", "<summary>", "</summary>", "<p>", "</p>", "</details>"]);
        expect(outsideCode(page)).not.toMatch(ACTS);
      }),
    );
  });

  test("in a table", () => {
    always(
      fc.property(hostile, (text) => {
        const html = render(["| a | b |", "|---|---|", tableRow([codeSpan(text), "end"])].join("\n"));
        expect(outsideCode(html)).toMatch(/<tbody>\n<tr>\n<td> <\/td>\n<td>end<\/td>\n<\/tr>\n<\/tbody>/);
      }),
    );
  });

  test("in a fence, a link's address and a picture", () => {
    always(
      fc.property(hostile, (text) => {
        expect(outsideCode(render(`${fence("hcl", text.split("\n"))}\n\nend`))).toBe("<pre> </pre>\n<p>end</p>");
        expect(render(link("a", `https://example.com/${text}`))).toMatch(/^<p><a href="[^"]*">a<\/a><\/p>$/);
        expect(mermaidLabel(text)).toMatch(/^"([\w .-]|#\d+;)+"$/);
      }),
    );
  });

  test("wherever a review holds it", async () => {
    const several = await open("aws/shop-pr", "aws/shop-pr", "features/errored", "features/target");
    several.detail.unreadable.push({ name: "carts", message: "carts" });
    const json = JSON.stringify(several);
    const withText = (text) => {
      const escaped = JSON.stringify(text).slice(1, -1);
      return JSON.parse(json.replace(/carts|visitor_id|Testing|shop-pr|main\.tf|10\.40/g, (word) => word + escaped));
    };
    const expected = tagsOf(render(reviewMarkdown(withText("x"), { limit: Number.POSITIVE_INFINITY })));
    const known = new Set(expected);
    for (const text of [PIECES.join(""), PIECES.toReversed().join(" "), "\n```\n</details>\n\n@someone #1 | <b>"]) {
      const html = render(reviewMarkdown(withText(text), { title: text }));
      expect(tagsOf(html).filter((tag) => !known.has(tag))).toEqual([]);
      expect(html.split("<details>").length).toBe(html.split("</details>").length);
      expect(html.split("<td>").length - 1).toBe(expected.filter((tag) => tag === "<td>").length);
      expect(outsideCode(html)).not.toMatch(ACTS);
    }
  });
});

test("the verdict, the counts and a row for each cause come first, and the rest is folded", () => {
  const text = reviewMarkdown(shop);
  const [open] = text.split("<details>");
  expect(open.split("\n").slice(0, 3)).toEqual([
    "## 🔴 whyplan: 2 dangers and 2 warnings. Replaces the DynamoDB table `carts`, the route table association `b` and the subnet `b`; opens TCP port 6379 to `10.40.16.0/22`",
    "",
    "**Plan: 3 to add, 14 to change, 3 to destroy.** That includes 3 replacements. Also 3 to read during apply and 1 to move.",
  ]);
  expect(open.match(/^\d\. |\*\*(?:Danger|Warning):/gm).join("")).toBe("1. **Danger:2. **Danger:3. **Warning:4. 5. ");
  expect(open).toMatch(/hash_key.*\n.*1 to replace.*\n.*deletes its data \(and 1 more warning\)/);
  expect(text).toMatch(/<details>.*\*\*Fix:\*\*.*```yaml\naccept:.*```diff.*```mermaid/s);
  expect(text).not.toContain("Shortened");
});

test("a chain is shown once", () => {
  expect(reviewMarkdown(shop).match(/^ *hash_key = "customer_id"$/gm)).toHaveLength(1);
});

test("one cause takes a few lines with nothing unfolded", async () => {
  const whole = reviewMarkdown(await open("aws/deferred-module-depends-on"));
  const text = whole
    .replace(/<details><summary>The patch.*?<\/details>/s, "")
    .replace(/<\/summary>.*?<\/details>/gs, "");
  expect(text.split("\n").filter(Boolean).length).toBeLessThan(14);
});

test("what a new resource is configured with can be unfolded", async () => {
  expect(reviewMarkdown(await open("findings/pasting"))).toContain('+ bucket = "kept-two"');
});

test("the verdict never passes a review that is not whole", async () => {
  const gated = async (name) => {
    const review = await open(name);
    return reviewMarkdown({ ...review, detail: { ...review.detail, gate: { failOn: "danger", remarks: [] } } }).split(
      "\n",
    )[0];
  };
  expect(await gated("aws/stale-s3-etag")).toBe("## 🟠 whyplan: Passes the gate: 1 warning");
  expect(await gated("aws/replaced-role")).toMatch(/^## 🔴 whyplan: Fails the gate: 1 danger\. Replaces the role/);
  expect(await gated("features/errored")).toBe("## 🔴 whyplan: Fails the gate: planning failed");
});

test.each([
  ["features/target", "This plan is targeted"],
  ["features/errored", "Planning failed"],
  ["features/destroy-mode", "This is a destroy plan"],
])("%s says so in the first lines", async (name, words) => {
  expect(reviewMarkdown(await open(name)).split("\n")[2]).toContain(words);
});

test("no planted secret is written", async () => {
  const planted = cases("features").filter((name) => fixtureJson(`${name}/truth.json`).canaries?.length);
  expect(planted).not.toEqual([]);
  for (const name of planted) {
    const text = reviewMarkdown(await open(name));
    expect(fixtureJson(`${name}/truth.json`).canaries.filter((secret) => text.includes(secret))).toEqual([]);
  }
});

describe("size", () => {
  const destroyed = shop.stacks[0].instances.filter(({ action }) => action === "replace").map((one) => one.address);

  test("detail goes in the stated order, and findings and destroys go last", () => {
    const parts = {
      "harmless diffs": (text) => text.includes("@@ aws_sns_topic.order_events"),
      chains: (text) => text.includes("Why `"),
      "harmless addresses": (text) => text.includes("`~` update"),
      fixes: (text) => text.includes("**Fix:**"),
      causes: (text) => text.includes("Details of 1"),
      findings: (text) => text.includes("**Danger:**"),
    };
    const lost = [];
    for (let limit = reviewMarkdown(shop).length - 1; limit > 100; limit = Math.floor(limit * 0.93)) {
      const text = reviewMarkdown(shop, { limit });
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(limit);
      expect(text).toMatch(/Shortened to fit .* Left out, in this order: |Nothing more fits/);
      if (parts.causes(text)) for (const address of destroyed) expect(text).toContain(`**replace** \`${address}\``);
      lost.push(...Object.keys(parts).filter((part) => !parts[part](text) && !lost.includes(part)));
    }
    expect(lost).toEqual(Object.keys(parts));
  });

  test("what is destroyed is listed in the open when the causes do not fit", async () => {
    const text = reviewMarkdown(await open("features/delete-reasons"), { limit: 2_500 });
    expect(text.split("</details>").at(-1)).toMatch(/No room for the details of \d+ causes.*- `−` \*\*delete\*\*/s);
  });

  test("hundreds of stacks with long names fit, and the worst is still told", () => {
    const stacks = Array.from({ length: 300 }, (_, at) => ({
      ...shop.stacks[0],
      detail: { ...shop.stacks[0].detail, name: `live/${"界".repeat(60)}/${at}` },
    }));
    const text = reviewMarkdown({ ...shop, stacks });
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(60_000);
    expect(text).toMatch(/900 to destroy.*to replace\*\*.*\*\*Danger:\*\*.*Shortened to fit 60,000/s);
  });
});

test("each cause links to itself in the page", async () => {
  const pageUrl = "https://example.com/review.html";
  const opened = (review) =>
    [...reviewMarkdown(review, { pageUrl }).matchAll(/\[Open\]\((.*?)\)/g)].map(([, url]) => url);
  expect(opened(shop).sort()).toEqual(shop.stacks[0].causes.map(({ id }) => `${pageUrl}#why=${id}`).sort());
  const both = await open("aws/replaced-role", "aws/shop-pr");
  const wanted = both.stacks.flatMap(({ causes }, at) => causes.map(({ id }) => `${pageUrl}#stack=${at}&why=${id}`));
  expect(opened(both).sort()).toEqual(wanted.sort());
});
