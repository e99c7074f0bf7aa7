import { Component, type ReactNode } from "react";
import { visible } from "../../report/phrase.ts";
import { cancelReading, open, showProblem, useSession } from "../state/session.ts";
import { type Input, type Problem, problemOf } from "../worker/protocol.ts";
import { Copyable } from "./Copyable.tsx";
import { FIELD } from "./Fields.tsx";
import { Icon } from "./Icon.tsx";

const OVERLAY = "floating fixed inset-x-3 top-16 z-40 mx-auto";

export function ProblemView({ problem, children }: { problem: Problem; children?: ReactNode }): ReactNode {
  return (
    <div role="alert" data-tone="danger" className="flex min-w-0 flex-1 gap-3">
      <Icon name="warning" className="mt-0.5 size-4.5 text-tone-ink" />
      <div className="wrap-anywhere min-w-0 flex-1 space-y-2">
        <p className="font-semibold text-sm">{visible(problem.message)}</p>
        {problem.advice && <p className="text-muted">{problem.advice}</p>}
        {problem.commands.map((command) => (
          <Copyable key={command} text={command} />
        ))}
        {children}
      </div>
    </div>
  );
}

function KeyForm({ input }: { input: Input }): ReactNode {
  return (
    <form className="flex gap-2" action={(form) => void open(input, { key: String(form.get("key")) })}>
      <input name="key" aria-label="Key" placeholder="#key=…" required autoComplete="off" className={FIELD} />
      <button type="submit" className="button">
        Decrypt
      </button>
    </form>
  );
}

export function Progress(): ReactNode {
  const reading = useSession((state) => state.reading);
  if (!reading) return null;
  return (
    <aside aria-label="Progress" className={`${OVERLAY} flex max-w-sm items-center gap-3 py-2.5 pr-2.5 pl-4`}>
      <span className="size-4 shrink-0 rounded-full border-2 border-line border-t-accent motion-safe:animate-spin" />
      <p role="status" className="flex-1 truncate font-medium">
        {visible(reading.stage)}…
      </p>
      <button type="button" className="button" onClick={cancelReading}>
        Cancel
      </button>
    </aside>
  );
}

function scrollTo(banner: HTMLElement | null): void {
  banner?.scrollIntoView({ block: "nearest" });
}

/** Why the last input was not opened. It floats above an open review, and stands in the flow of the start page. */
export function ProblemBanner({ floats = false }: { floats?: boolean }): ReactNode {
  const problem = useSession((state) => state.problem);
  const locked = useSession((state) => state.locked);
  if (!problem) return null;
  const place = floats ? `${OVERLAY} max-h-3/4 max-w-xl overflow-y-auto` : "mt-6 rounded-xl border bg-tone-faint";
  return (
    <section
      ref={scrollTo}
      aria-label="Problem"
      data-tone="danger"
      className={`${place} flex items-start gap-2 border-tone/50 p-4`}
    >
      <ProblemView problem={locked ? { ...problem, advice: "Paste the key that came with it." } : problem}>
        {locked && <KeyForm input={locked} />}
      </ProblemView>
      <button
        type="button"
        aria-label="Dismiss"
        className="rounded-md p-1 hover:bg-inset"
        onClick={() => showProblem(undefined)}
      >
        <Icon name="close" />
      </button>
    </section>
  );
}

/** Turns a failure into a message, and leaves the other panes working. */
export class Boundary extends Component<{ children: ReactNode }, { problem?: Problem }> {
  override state: { problem?: Problem } = {};

  static getDerivedStateFromError(error: unknown): { problem: Problem } {
    return { problem: problemOf(error) };
  }

  override render(): ReactNode {
    if (!this.state.problem) return this.props.children;
    return (
      <div className="space-y-3 p-5">
        <ProblemView problem={this.state.problem} />
        <button type="button" className="button ml-7.5" onClick={() => this.setState({ problem: undefined })}>
          Try again
        </button>
      </div>
    );
  }
}
