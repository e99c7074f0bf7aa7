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
  const open = (): void => openSource({ stack: stack.index, file, line: line ?? 1, takesFocus: true });
  return (
    // biome-ignore lint/a11y/useSemanticElements: a button is a box, and would not wrap with its sentence
    <span
      role="button"
      tabIndex={0}
      title={`Open ${visible(file)}${line === null ? "" : `:${line}`}`}
      className={`relative cursor-pointer font-mono underline decoration-dotted underline-offset-2 hover:text-accent hover:decoration-solid ${className}`}
      onClick={open}
      onKeyDown={(event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        open();
      }}
    >
      {children}
    </span>
  );
}
