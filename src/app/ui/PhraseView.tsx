import { Children, type ReactNode } from "react";
import type { Phrase, Span } from "../../report/answers.ts";
import { visible } from "../../report/phrase.ts";
import { explain } from "../state/choices.ts";

/** For parts of an answer, which have no identity beyond their position. */
export function inOrder<Item>(items: readonly Item[], render: (item: Item, index: number) => ReactNode): ReactNode {
  return Children.toArray(items.map(render));
}

/** Lets a long name wrap after a dot, sooner than in the middle of a word. */
export function Name({ text }: { text: string }): ReactNode {
  return inOrder(visible(text).split(/(?<=[a-z\]]\.)(?<!\bmodule\.|\bdata\.|\bvar\.)/, 200), (part, index) => (
    <>
      {index > 0 && <wbr />}
      {part}
    </>
  ));
}

function spanView(span: Span, withLinks: boolean): ReactNode {
  if (typeof span === "string") return span;
  if ("strong" in span) return <strong className="font-semibold text-ink">{span.strong}</strong>;
  if ("value" in span) return <code className="text-[0.9em]">{visible(span.value)}</code>;
  const { code, instance } = span;
  const name = (
    <code className="text-[0.9em]">
      <Name text={code} />
    </code>
  );
  if (instance === undefined || !withLinks) return name;
  return (
    <button type="button" className="link text-left" onClick={() => explain(instance)}>
      {name}
    </button>
  );
}

/** Turn `withLinks` off inside a button. */
export function PhraseView({ phrase, withLinks = true }: { phrase: Phrase; withLinks?: boolean }): ReactNode {
  return <span className="wrap-anywhere">{inOrder(phrase, (span) => spanView(span, withLinks))}</span>;
}
