import {
  Activity,
  Box,
  Cpu,
  Database,
  type IconNode,
  KeyRound,
  Layers,
  MessageSquare,
  Network,
  Package,
  UserRound,
} from "lucide";
import { createElement, type ReactNode } from "react";
import type { Card, Point } from "../../../query/graph/picture.ts";

const ICONS: Record<NonNullable<Card["kind"]>, IconNode> = {
  network: Network,
  compute: Cpu,
  data: Database,
  identity: UserRound,
  secrets: KeyRound,
  monitoring: Activity,
  messaging: MessageSquare,
  other: Box,
  module: Package,
  group: Layers,
};

const SIZE = 13;
const DRAWN_SIZE = 24;

/** Centred on a point. */
export function KindIcon({ kind, x, y, colour }: Point & { kind: keyof typeof ICONS; colour: string }): ReactNode {
  return (
    <g
      data-kind={kind}
      transform={`translate(${x - SIZE / 2} ${y - SIZE / 2}) scale(${(SIZE / DRAWN_SIZE).toFixed(3)})`}
      fill="none"
      stroke={colour}
      strokeWidth={2.2}
      strokeLinecap="round"
      strokeLinejoin="round"
    >
      {ICONS[kind].map(([tag, attributes], key) => createElement(tag, { ...attributes, key }))}
    </g>
  );
}
