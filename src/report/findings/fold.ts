import { blockOf, formatModules, parseAddress } from "../../model/address.ts";
import type { Cause, CauseKind } from "../../model/cause.ts";
import { uniqueBy } from "../../model/collections.ts";
import type { Finding, FindingOf } from "../../model/finding.ts";
import type { Link } from "../../model/link.ts";
import { overlaps, type Path } from "../../model/path.ts";
import type { Block, Instance, Stack } from "../../model/review.ts";
import { type Evidence, type Excerpt, weakest } from "../../model/review-parts.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { FindingCard, Phrase, Span, Step } from "../answers.ts";
import { causesOf, chainOf } from "../causes/chains.ts";
import { code, formatCount, listOf, plainText, say } from "../phrase.ts";
import { conclusionOf } from "../sentences/conclusion.ts";
import { stepOf } from "../sentences/link.ts";
import { attribute, excerptAt, fateOf, nameOf, pathSuffix } from "../sentences/names.ts";
import { passageOf } from "../sentences/passage.ts";
import { causesInto } from "./causes.ts";

export type Fix = FindingCard["fix"];

/** How one rule's findings are put into words. */
export interface Wording<Name extends string = string> {
  /** Findings that agree in this, and in severity, share a card. */
  alike(finding: FindingOf<Name>, stack: Stack): unknown[];
  /** Findings that come from one cause share a card if they agree in this. Without it, they are not merged by cause. */
  alikeUnderOneCause?(finding: FindingOf<Name>, stack: Stack): unknown[];
  word(fold: Fold<Name>): Pick<FindingCard, "title" | "text" | "steps" | "fix">;
}

export const otherBlock = ({ detail }: Finding): string => blockOf(detail.other?.address ?? "");
export const moduleAt = (address: string): string => formatModules(parseAddress(address)?.modules ?? []);
export const typeAt = (address: string): string => blockOf(address).split(".").at(-2) ?? "";
export const attributes = (paths: readonly Path[] = []): Phrase => listOf(paths.map(attribute));

const MAX_NAMED_STEPS = 10;
const MAX_TOLD_FIXES = 2;

/** A card can cover several instances, so each step names its own in full. */
export function namedStep(stack: Stack, link: Link, cause?: Cause, previous?: Link): Step[] {
  const passage = passageOf(stack, link, link.to, cause, previous);
  return passage ? [stepOf({ ...passage, module: "", arrives: false, name: nameOf(stack, link.to) })] : [];
}

/** The instances that a finding is at. One at a module call stands for the block inside that shows it. */
export function positionsOf(stack: Stack, { rule, address, detail }: Finding): readonly number[] {
  const index = indexOf(stack);
  return rule === "index-shift" ? index.ofBlock(detail.other?.address ?? address) : index.atAddress(address);
}

/** An address in a finding. A Review that was cut down may lack its instance. */
export class Party {
  readonly stack: Stack;
  readonly address: string;
  readonly position: number | undefined;
  readonly instance: Instance | undefined;

  constructor(stack: Stack, address = "") {
    this.stack = stack;
    this.address = address;
    this.position = indexOf(stack).atAddress(address)[0];
    this.instance = stack.instances[this.position ?? -1];
  }

  get name(): Span {
    return this.dot([]);
  }

  get fate(): Phrase {
    return this.instance ? fateOf(this.instance) : say`changes`;
  }

  get block(): Block | undefined {
    const { blocks } = this.stack.detail;
    const address = blockOf(this.address);
    return Object.hasOwn(blocks, address) ? blocks[address] : undefined;
  }

  /** The first line of its block. */
  get excerpt(): Excerpt | undefined {
    return excerptAt(this.stack, this.block?.excerpt);
  }

  get links(): Link[] {
    const positions = indexOf(this.stack).linksInto(this.position ?? -1);
    return positions.flatMap((position) => this.stack.detail.links[position] ?? []);
  }

  dot(path: Path = []): Span {
    return code(this.address + pathSuffix(path), this.position);
  }

  /** The line that sets an attribute, or else the first of the block. */
  lineOf(path: Path = []): Excerpt | undefined {
    const near = this.links.filter(({ into, route }) => into[0] === path[0] && route !== undefined);
    const link = near.find(({ into }) => overlaps(into, path)) ?? near[0];
    return excerptAt(this.stack, this.stack.detail.routes[link?.route ?? -1]?.at(-1)?.excerpt) ?? this.excerpt;
  }

  /** The steps from its cause of this kind, or else from the one that decides its action. `by` picks the last link. */
  why(kind?: CauseKind, by?: Link["kind"]): Step[] {
    return this.stepsFrom(
      (cause) => cause.detail.kind === kind,
      (link) => link.kind === by,
    );
  }

  /** The steps that lead to one of its attributes. */
  whyAt(path: Path = []): Step[] {
    const [id] = causesInto(this.stack, this.position ?? -1, [path]);
    return this.stepsFrom(
      (cause) => cause.id === id,
      ({ into }) => into[0] === path[0],
    );
  }

  private stepsFrom(prefersCause: (cause: Cause) => boolean, prefersLink: (link: Link) => boolean): Step[] {
    const causes = this.position === undefined ? [] : causesOf(this.stack, this.position);
    const first = causes.find(({ cause }) => prefersCause(cause)) ?? causes[0];
    const { stack, position, excerpt } = this;
    const opening: Step = { text: say`${this.name} ${this.fate}.`, evidence: "stated", excerpt, instance: position };
    if (!first || position === undefined) return [opening];
    const fits = (link?: Link): boolean => !!link && prefersLink(link) && link.back?.[first.cause.id] !== undefined;
    const chosen = indexOf(stack)
      .linksInto(position)
      .find((at) => fits(stack.detail.links[at]));
    const { steps, links: positions } = chainOf(stack, position, first.cause, chosen ?? first.last);
    const links = positions.flatMap((link) => stack.detail.links[link] ?? []);
    if (links[0]?.kind !== "root" || links.length > MAX_NAMED_STEPS) return steps;
    const named = links.flatMap((link, at) => namedStep(stack, link, first.cause, links[at - 1]));
    const last = links.at(-1);
    const isUntold = last?.forces && !plainText(named.at(-1)?.text ?? []).includes(plainText(this.fate));
    const passage = isUntold && passageOf(stack, last, position, first.cause, links.at(-2));
    return passage ? [...named, conclusionOf(passage)] : named;
  }
}

/** Findings that share a card. The text describes the first one. */
export class Fold<Name extends string = string> {
  readonly stack: Stack;
  readonly findings: FindingOf<Name>[];
  readonly detail: FindingOf<Name>["detail"];
  readonly own: Party;
  readonly other: Party;
  readonly evidence: Evidence;
  /** "probably ", for a guess. */
  readonly probably: string;
  /** "will", "will probably" for a guess, or "may" where no source confirms the effect. */
  readonly will: string;
  /** The sets of findings that one cause has joined. Each set has a fix of its own. */
  private readonly parts: FindingOf<Name>[][];

  constructor(stack: Stack, first: FindingOf<Name>, findings: FindingOf<Name>[], parts = [findings]) {
    this.stack = stack;
    this.parts = parts;
    this.findings = findings;
    this.detail = first.detail;
    this.own = new Party(stack, first.address);
    this.other = new Party(stack, first.detail.other?.address);
    this.evidence = findings.reduce((rest, { detail }) => weakest(rest, detail.evidence), first.detail.evidence);
    this.probably = this.evidence === "inferred" ? "probably " : "";
    this.will = first.detail.unconfirmed ? "may" : `will ${this.probably}`.trim();
  }

  get count(): number {
    return this.findings.length;
  }

  /** The one address, or how many there are and of what. */
  get subject(): Phrase {
    const { own, count, findings } = this;
    if (count === 1) return [own.name];
    const block = blockOf(own.address);
    if (findings.every(({ address }) => blockOf(address) === block)) return say`${count} instances of ${code(block)}`;
    const type = typeAt(own.address);
    return say`${count} ${findings.every(({ address }) => typeAt(address) === type) && say`${code(type)} `}resources`;
  }

  /** Follows a sentence about the first. */
  get andTheRest(): string {
    return this.count > 1 ? ` The same goes for ${formatCount(this.count - 1)} more.` : "";
  }

  /** The attribute that it is about. */
  get ownPart(): Span {
    const [path = []] = this.detail.paths ?? [];
    return path.length > 0 ? attribute(path) : "it";
  }

  /** The attributes that each finding is about. */
  get attributesByAddress(): { address: string; paths?: Path[] }[] {
    return this.findings.map(({ address, detail }) => ({ address, paths: detail.paths }));
  }

  byNumber(one: string, many: string): string {
    return this.count === 1 ? one : many;
  }

  /** The fixes of all its parts as one. Each is told in words where they differ, up to a few. */
  fixOfEachPart(fixOf: (part: Fold<Name>) => Fix): Fix {
    const fixes = this.parts.flatMap((part) => (part[0] && fixOf(new Fold(this.stack, part[0], part))) || []);
    const texts = uniqueBy(fixes, ({ text }) => plainText(text)).map(({ text }) => text);
    const told = texts.slice(0, MAX_TOLD_FIXES).flatMap((text, at) => (at > 0 ? say` ${text}` : text));
    const rest = texts.length > MAX_TOLD_FIXES && say` Do the same for the other ${texts.length - MAX_TOLD_FIXES}.`;
    const pasted = uniqueBy(fixes.flatMap((fix) => fix.code?.split("\n\n") ?? [])).join("\n\n");
    return fixes.length > 0 ? { text: say`${told}${rest}`, code: pasted || undefined } : undefined;
  }

  /** A step that the rule itself takes, at the finding's own address. */
  step(text: Phrase, excerpt?: Excerpt): Step {
    return { text, evidence: this.detail.evidence, excerpt, instance: this.own.position };
  }
}
