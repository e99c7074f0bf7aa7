import { type CSSProperties, type ReactNode, useEffect } from "react";
import { editsOf, loadFiles, useEdits } from "../state/edits.ts";
import { useStack } from "../state/use-answer.ts";
import { Boundary } from "../ui/Status.tsx";
import { Divider, useSourceHeight } from "./Divider.tsx";
import { ExcerptsPane } from "./ExcerptsPane.tsx";
import { FilesPane } from "./FilesPane.tsx";

function Files(): ReactNode {
  const { index } = useStack();
  const files = useEdits((state) => editsOf(index, state).files);
  useEffect(() => void loadFiles(index), [index]);
  if (!files) return <p className="m-auto text-muted">Reading the source…</p>;
  if ("problem" in files || files.length === 0) {
    const { message = "There are no .tf files here.", advice = "" } = "problem" in files ? files.problem : {};
    return (
      <p role="alert" className="m-auto p-6 text-center">
        {message} <span className="text-muted">{advice}</span>
      </p>
    );
  }
  return <FilesPane files={files} />;
}

/** The upper part of the Source lens. The graph stays in sight below it, except on a phone. */
export function SourcePane(): ReactNode {
  const { source } = useStack();
  const height = useSourceHeight();
  return (
    <section
      aria-label="Source"
      className="relative z-10 flex h-(--height) shrink-0 flex-col border-line-strong border-b bg-surface max-sm:h-full short:h-full"
      style={{ "--height": `${height}dvh` } as CSSProperties}
    >
      <Boundary>{source ? <Files /> : <ExcerptsPane />}</Boundary>
      <Divider />
    </section>
  );
}
