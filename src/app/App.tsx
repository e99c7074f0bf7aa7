import { type ReactNode, useMemo } from "react";
import { Header } from "./header/Header.tsx";
import { MarkNotices } from "./review/MarkNotices.tsx";
import { PredictionBar } from "./source/PredictionBar.tsx";
import { StackList } from "./stacks/StackList.tsx";
import { chooseFiles, Intake } from "./start/Intake.tsx";
import { StartPage } from "./start/StartPage.tsx";
import { select, useChoices } from "./state/choices.ts";
import { cancelReading, type Session, showProblem, useSession } from "./state/session.ts";
import { StackContext } from "./state/use-answer.ts";
import { useKeys } from "./ui/events.ts";
import { Boundary, ProblemBanner, Progress } from "./ui/Status.tsx";
import { Workspace } from "./Workspace.tsx";

function ReviewPage({ session }: { session: Session }): ReactNode {
  const { client, summary } = session;
  const chosen = useChoices((choices) => summary.stacks[choices.stack ?? -1]);
  const stack = useMemo(() => chosen && { ...chosen, client, canReveal: summary.canReveal }, [chosen, client, summary]);
  return (
    <StackContext value={stack}>
      <div className="flex h-dvh flex-col">
        <Header summary={summary} />
        <MarkNotices />
        {stack ? (
          <Workspace key={stack.index} />
        ) : (
          <Boundary>
            <StackList />
          </Boundary>
        )}
        {stack && <PredictionBar key={`bar ${stack.index}`} />}
      </div>
    </StackContext>
  );
}

function dismiss(): void {
  const { reading, problem } = useSession.getState();
  if (reading) cancelReading();
  else if (problem) showProblem(undefined);
  else if (useSession.getState().session && !useChoices.getState().isAtStart) select(undefined);
}

export function App(): ReactNode {
  const isAtStart = useChoices((choices) => choices.isAtStart);
  const session = useSession((state) => (isAtStart ? undefined : state.session));
  useKeys({ o: chooseFiles, Escape: dismiss });
  return (
    <>
      <Progress />
      {session && <ProblemBanner floats />}
      <Boundary key={session?.id}>{session ? <ReviewPage session={session} /> : <StartPage />}</Boundary>
      <Intake />
    </>
  );
}
