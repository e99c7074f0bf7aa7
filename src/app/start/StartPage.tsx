import type { ReactNode } from "react";
import { useChoices } from "../state/choices.ts";
import { open } from "../state/session.ts";
import { openSource } from "../state/source.ts";
import { Copyable } from "../ui/Copyable.tsx";
import { Icon, Wordmark } from "../ui/Icon.tsx";
import { ProblemBanner } from "../ui/Status.tsx";
import { type Example, exampleInput, FINDING_EXAMPLES, LENS_EXAMPLES, MAIN_EXAMPLES } from "./examples.ts";
import { chooseFiles } from "./Intake.tsx";
import { Resume } from "./Resume.tsx";

const INPUTS = [
  {
    title: "Saved plan",
    isBest: true,
    about: "It holds your source, so each cause is traced to its line.",
    command: "terraform plan -out=plan.tfplan",
  },
  {
    title: "Plan JSON",
    about: "Drop its folder of .tf files too, to see through locals.",
    command: "terraform show -json plan.tfplan > plan.json",
  },
  {
    title: "Printed plan",
    about: "From a terminal, a CI log, Atlantis or tfcmt. Its causes are guesses until you drop the .tf files too.",
    command: "terraform plan > plan.txt",
  },
  {
    title: "Apply log",
    about: "Drop it on its plan to see what failed, and what is broken now.",
    command: "terraform apply plan.tfplan 2>&1 | tee apply.log",
  },
  {
    title: "State",
    about: "What exists, its values, and what depends on what.",
    command: "terraform state pull > state.json",
  },
];

function DropZone(): ReactNode {
  return (
    <div className="mt-8 flex flex-col items-center gap-3 rounded-2xl border-2 border-line-strong border-dashed bg-surface px-6 py-9 text-center">
      <p className="font-semibold text-lg">Drop a plan or state anywhere</p>
      <p className="flex flex-wrap items-center justify-center gap-x-3 gap-y-2 text-muted">
        <button type="button" className="button button-primary h-10 px-5 text-sm" onClick={chooseFiles}>
          Choose files
        </button>
        or paste a CI log, a pull request comment or a whyplan link
      </p>
      <p className="mt-1 text-muted">
        <Icon name="lock" className="mr-1.5 inline align-[-2px]" />
        Nothing leaves your browser: this page is not allowed to use the network.
      </p>
    </div>
  );
}

async function openExample(example: Example): Promise<void> {
  await open(exampleInput(example), { view: example.view });
  if (example.visit && !useChoices.getState().isAtStart) openSource({ ...example.visit, stack: 0 });
}

function Questions({ title, examples }: { title: string; examples: Example[] }): ReactNode {
  return (
    <div className="rounded-xl border border-line bg-surface px-2 pt-3 pb-2">
      <h3 className="px-2 pb-1 font-semibold">{title}</h3>
      <ul>
        {examples.map((example) => (
          <li key={example.question}>
            <button
              type="button"
              className="flex w-full items-baseline justify-between gap-3 rounded-lg px-2 py-1 text-left hover:bg-inset"
              onClick={() => openExample(example)}
            >
              <span className="text-accent">{example.question} </span>
              <span className="shrink-0 text-muted text-xs">{example.about}</span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Examples(): ReactNode {
  return (
    <section className="mt-9">
      <h2 className="eyebrow">Or try an example</h2>
      <ul className="mt-2.5 grid gap-3 sm:grid-cols-2">
        {MAIN_EXAMPLES.map((example) => (
          <li key={example.question} className="sm:last:odd:col-span-2">
            <button
              type="button"
              className="flex size-full flex-col gap-1 rounded-xl border border-line bg-surface p-4 text-left hover:border-accent"
              onClick={() => openExample(example)}
            >
              <span className="font-semibold text-accent">{example.question}</span>
              <span className="text-muted">{example.about}</span>
            </button>
          </li>
        ))}
      </ul>
      <div className="mt-3 grid gap-3 sm:grid-cols-2">
        <Questions title="What a plan does not show" examples={LENS_EXAMPLES} />
        <Questions title="When apply surprises you" examples={FINDING_EXAMPLES} />
      </div>
    </section>
  );
}

function Commands(): ReactNode {
  return (
    <section className="mt-9">
      <h2 className="eyebrow">Make a file to drop</h2>
      <ul className="mt-2.5 divide-y divide-line rounded-xl border border-line bg-surface">
        {INPUTS.map(({ title, isBest, about, command }) => (
          <li key={title} className="grid items-center gap-x-6 gap-y-2 px-4 py-3 sm:grid-cols-2">
            <div>
              <h3 className="font-semibold">
                {title}
                {isBest && (
                  <span className="ml-2 rounded-full bg-accent-soft px-2 py-0.5 text-accent text-xs">
                    the best input
                  </span>
                )}
              </h3>
              <p className="text-muted">{about}</p>
            </div>
            <Copyable text={command} />
          </li>
        ))}
      </ul>
      <p className="mt-2.5 text-muted">
        With OpenTofu, write <code>tofu</code> in place of <code>terraform</code>.
      </p>
    </section>
  );
}

export function StartPage(): ReactNode {
  return (
    <main className="dotted min-h-dvh px-5 py-10 sm:py-14">
      <div className="mx-auto max-w-220">
        <p className="text-xl">
          <Wordmark />
        </p>
        <h1 className="mt-5 font-bold text-3xl tracking-tight sm:text-4xl">
          Terraform says what will change. <span className="text-accent">See why.</span>
        </h1>
        <p className="mt-3 max-w-180 text-base text-muted">
          whyplan traces each change in a Terraform or OpenTofu plan back to the line where it starts.
        </p>
        <ProblemBanner />
        <Resume />
        <DropZone />
        <Examples />
        <Commands />
      </div>
    </main>
  );
}
