import type { WideningKind } from "../../model/finding.ts";

/** One way in which a change lets more in than before. */
export interface Widening {
  kind: WideningKind;
  /** It lets in people from outside, and not only more of those who had some access. */
  isDanger: boolean;
  /** The argument that does it. */
  argument: string;
  /** What is opened, where that is safe to show: ports, actions or a role. */
  what?: string[];
  /** Values that the line which does it may spell out. */
  clues?: string[];
}
