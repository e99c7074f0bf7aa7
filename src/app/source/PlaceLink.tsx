import { type ReactNode, useContext } from "react";
import { visible } from "../../report/phrase.ts";
import { openSource } from "../state/source.ts";
import { StackContext } from "../state/use-answer.ts";

interface Props {
  file: string;
  line: number | null;
  className?: string;
  children: ReactNode;
}

/** A `file:line` that opens in the Source lens. */
export function PlaceLink({ file, line, className = "", children }: Props): ReactNode {
  const stack = useContext(StackContext);
  if (!stack?.lenses.some(({ id }) => id === "source")) return <code className={className}>{children}</code>;
  return (
    <button
      type="button"
      title={`Open ${visible(file)}${line === null ? "" : `:${line}`}`}
      className={`relative text-left font-mono underline decoration-dotted underline-offset-2 hover:text-accent hover:decoration-solid ${className}`}
      onClick={() => openSource({ stack: stack.index, file, line: line ?? 1, takesFocus: true })}
    >
      {children}
    </button>
  );
}
