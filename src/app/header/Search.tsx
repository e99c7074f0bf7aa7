import { type KeyboardEvent, type ReactNode, useCallback, useRef, useState } from "react";
import { formatCount, visible } from "../../report/phrase.ts";
import { goTo, goToCause, showOnly } from "../state/selection.ts";
import { showProblem } from "../state/session.ts";
import { type OpenStack, useAnswer, useStack } from "../state/use-answer.ts";
import { ActionMark, PILL } from "../ui/Action.tsx";
import { useKeys, useWindowEvent } from "../ui/events.ts";
import { Icon } from "../ui/Icon.tsx";
import { Name, renderEach } from "../ui/PhraseView.tsx";
import { problemOf } from "../worker/protocol.ts";
import type { Hits } from "../worker/searching.ts";

export const COMMAND_KEY = navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl ";

const RESOURCES_FIRST = 3;

interface Option {
  content: ReactNode;
  choose(): void;
}

function optionsOf({ total, hits, causes }: Hits, text: string, { names, client }: OpenStack): Option[] {
  const fail = (error: unknown): void => showProblem(problemOf(error));
  const options = hits.map(
    ({ instance, action }): Option => ({
      choose: () => void goTo(client, instance).catch(fail),
      content: (
        <>
          <ActionMark action={action} />
          <code className="wrap-anywhere text-xs">
            <Name text={names[instance] ?? ""} />
          </code>
        </>
      ),
    }),
  );
  const ofCauses = causes.map(({ id, title }) => ({
    choose: () => goToCause(id),
    content: (
      <>
        <span data-tone="cause" className={PILL}>
          Cause
        </span>
        <span className="wrap-anywhere">{visible(title)}</span>
      </>
    ),
  }));
  // A few resources are likelier to be meant than a cause, but must not bury it.
  options.splice(RESOURCES_FIRST, 0, ...ofCauses);
  const worst = hits.find(({ action }) => action !== "no-op") ?? hits[0];
  if (!worst) return options;
  const content = (
    <>
      <Icon name="filter" className="mx-0.75 text-accent" />
      <span className="font-medium text-accent">
        Show only {total === 1 ? "this match" : `the ${formatCount(total)} matches`}
      </span>
    </>
  );
  return [{ content, choose: () => void showOnly(client, text, worst.instance).catch(fail) }, ...options];
}

/** The option that Enter takes: the best match, which stands after "Show only" if there is that. */
const firstMatch = (found: Hits | undefined): number => (found?.total ? 1 : 0);

function scrollTo(option: HTMLElement | null): void {
  option?.scrollIntoView({ block: "nearest" });
}

export function Search(): ReactNode {
  const stack = useStack();
  const { index, client } = stack;
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState("");
  const [moved, setMoved] = useState<number>();
  const [hasFocus, setFocus] = useState(false);
  const found = useAnswer(
    useCallback(
      async (queries) => (text.trim() ? { text, ...(await queries.search(index, text)) } : undefined),
      [index, text],
    ),
  );
  const options = found ? optionsOf(found, found.text, stack) : [];
  const active = moved ?? firstMatch(found);
  const isOpen = hasFocus && options.length > 0;

  const focus = (): void => input.current?.select();
  useKeys({ "/": focus });
  useWindowEvent("keydown", (event) => {
    if (event.key !== "k" || event.shiftKey || !(event.metaKey || event.ctrlKey)) return;
    event.preventDefault();
    focus();
  });

  function onFocus(): void {
    setFocus(true);
    // A search that matches nothing makes the worker gather every value, before the first letter is typed.
    client.ask((queries) => queries.search(index, "\0")).catch(() => undefined);
  }

  function choose(option: Option | undefined): void {
    option?.choose();
    if (option) input.current?.blur();
  }

  /** Enter can come before the matches for the last letter typed. */
  async function chooseActive(): Promise<void> {
    if (found?.text === text || !text.trim()) return choose(options[active]);
    const latest = await client.ask((queries) => queries.search(index, text));
    choose(optionsOf(latest, text, stack)[firstMatch(latest)]);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by && isOpen) setMoved((active + by + options.length) % options.length);
    else if (event.key === "Enter") void chooseActive();
    else if (event.key === "Escape") input.current?.blur();
    else return;
    event.preventDefault();
  }

  const popup = "floating absolute top-10 z-30 max-sm:fixed max-sm:inset-x-2 max-sm:top-12 sm:right-0 sm:w-130";
  return (
    <search className="relative min-w-0 flex-1 sm:w-44 sm:flex-none md:w-56">
      <Icon name="search" className="pointer-events-none absolute top-2.25 left-2.5 text-muted" />
      <input
        ref={input}
        role="combobox"
        aria-label="Find by address, type or value"
        aria-expanded={isOpen}
        aria-controls="matches"
        aria-activedescendant={isOpen ? `match-${active}` : undefined}
        aria-autocomplete="list"
        autoComplete="off"
        spellCheck={false}
        placeholder="Find a resource…"
        className="h-8 w-full rounded-lg border border-line-strong bg-surface pl-7.5 placeholder:text-muted sm:pr-12"
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          setMoved(undefined);
        }}
        onFocus={onFocus}
        onBlur={() => setFocus(false)}
        onKeyDown={onKeyDown}
      />
      <kbd className="pointer-events-none absolute top-2 right-2.5 font-sans text-muted text-xs max-sm:hidden">
        {COMMAND_KEY}K
      </kbd>
      <div
        id="matches"
        role="listbox"
        aria-label="Matches"
        hidden={!isOpen}
        className={`${popup} max-h-[60dvh] overflow-y-auto p-1.5`}
      >
        {renderEach(isOpen ? options : [], (option, at) => (
          <div
            id={`match-${at}`}
            ref={at === active ? scrollTo : undefined}
            role="option"
            tabIndex={-1}
            aria-selected={at === active}
            className="flex cursor-pointer items-center gap-2 rounded-lg px-2 py-1.5 hover:bg-inset aria-selected:bg-accent-soft"
            onMouseDown={() => choose(option)}
          >
            {option.content}
          </div>
        ))}
      </div>
      {hasFocus && found && options.length === 0 && (
        <p role="status" className={`${popup} wrap-anywhere px-3.5 py-2.5 text-muted`}>
          No address, type, value or cause matches “{visible(found.text)}”.
        </p>
      )}
    </search>
  );
}
