import { Fragment, type ReactNode } from "react";
import { breakablePieces } from "../../query/graph/card-size.ts";
import type { Phrase, Span } from "../../report/answers.ts";
import { visible } from "../../report/phrase.ts";
import { PlaceLink } from "../source/PlaceLink.tsx";
import { explain } from "../state/choices.ts";

/** In characters: what fits on one line of the narrowest pane. */
const SHORT = 26;
const PLACE = /^(\S+\.(?:tf|tofu|tfvars|json|ya?ml|tftpl|tpl)):(\d+)$/;

/** For parts of an answer, which have no identity beyond their position. */
export function renderEach<Item>(items: readonly Item[], render: (item: Item, index: number) => ReactNode): ReactNode {
  // biome-ignore lint/suspicious/noArrayIndexKey: these lists are never reordered
  return items.map((item, index) => <Fragment key={index}>{render(item, index)}</Fragment>);
}

/** Text that may wrap between these pieces. */
export function Breakable({ pieces }: { pieces: string[] }): ReactNode {
  return renderEach(pieces, (piece, index) => (
    <>
      {index > 0 && <wbr />}
      {piece}
    </>
  ));
}

function stepsOf(name: string): string[] {
  return visible(name).split(/(?<=[a-z0-9\]]\.)(?<!\bmodule\.|\bdata\.|\bvar\.)(?!\d)/, 200);
}

/** Lets a long name wrap after a dot, and a long step of it between its words. */
export function Name({ text }: { text: string }): ReactNode {
  return <Breakable pieces={stepsOf(text).flatMap((step) => (step.length > SHORT ? breakablePieces(step) : step))} />;
}

/** In large type, a step moves to the next line whole, and wraps between its words only if it must. */
export function HeadingName({ text }: { text: string }): ReactNode {
  return renderEach(stepsOf(text), (step) => (
    <span className="wrap-anywhere inline-block max-w-full">
      <Breakable pieces={breakablePieces(step)} />
    </span>
  ));
}

/** A short name or value moves to the next line whole. */
function codeClass(text: string): string {
  return text.length <= SHORT ? "whitespace-nowrap text-[0.9em]" : "text-[0.9em]";
}

function spanView(span: Span, withLinks: boolean): ReactNode {
  if (typeof span === "string") return span;
  if ("strong" in span) return <strong className="font-semibold text-ink">{span.strong}</strong>;
  if ("value" in span) return <code className={codeClass(span.value)}>{visible(span.value)}</code>;
  const { code, instance } = span;
  const [, file, line] = (withLinks && instance === undefined && PLACE.exec(code)) || [];
  if (file) {
    return (
      <PlaceLink file={file} line={Number(line)} className="text-[0.9em]">
        {visible(code)}
      </PlaceLink>
    );
  }
  const name = <code className={codeClass(code)}>{code.length <= SHORT ? visible(code) : <Name text={code} />}</code>;
  if (instance === undefined || !withLinks) return name;
  return (
    // biome-ignore lint/a11y/useSemanticElements: a button is a box, and would not wrap with its sentence
    <span
      role="button"
      tabIndex={0}
      className="link cursor-pointer"
      onClick={() => explain(instance)}
      onKeyDown={(event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        explain(instance);
      }}
    >
      {name}
    </span>
  );
}

/** Turn `withLinks` off inside a button. */
export function PhraseView({ phrase, withLinks = true }: { phrase: Phrase; withLinks?: boolean }): ReactNode {
  return <span className="wrap-anywhere">{renderEach(phrase, (span) => spanView(span, withLinks))}</span>;
}
