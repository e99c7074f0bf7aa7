import type { KeyboardEvent, PointerEvent, ReactNode } from "react";
import * as v from "valibot";
import { create } from "zustand";
import { readSetting, writeSetting } from "../state/storage.ts";

const KEY = "whyplan:source-height";
const USUAL = 44;
const [LEAST, MOST, KEY_STEP] = [15, 72, 4];

/** Of the source, in percent of the window's height. The prediction bar then takes its room from the graph alone. */
export const useSourceHeight = create<number>(() => readSetting(KEY, v.number()) ?? USUAL);

function resize(height: number): void {
  useSourceHeight.setState(Math.max(LEAST, Math.min(height, MOST)), true);
  writeSetting(KEY, useSourceHeight.getState());
}

/** The border between the source and the graph. Drag it, or use the arrow keys. */
export function Divider(): ReactNode {
  const height = useSourceHeight();

  function onKeyDown({ key }: KeyboardEvent): void {
    const by = { ArrowUp: -KEY_STEP, ArrowDown: KEY_STEP }[key];
    if (by) resize(height + by);
  }

  function onPointerMove({ currentTarget, pointerId, clientY }: PointerEvent): void {
    const top = currentTarget.parentElement?.getBoundingClientRect().top ?? 0;
    if (currentTarget.hasPointerCapture(pointerId)) resize((100 * (clientY - top)) / innerHeight);
  }

  return (
    <hr
      tabIndex={0}
      aria-label="Height of the source"
      aria-valuenow={Math.round(height)}
      className="absolute inset-x-0 -bottom-1.25 h-1.5 cursor-row-resize touch-none select-none border-0 hover:bg-accent/40 max-sm:hidden short:hidden"
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={onPointerMove}
      onDoubleClick={() => resize(USUAL)}
      onKeyDown={onKeyDown}
    />
  );
}
