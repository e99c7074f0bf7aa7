import type { Dependencies } from "../language/dependencies/index.ts";
import { type Address, blockOf, covers, parseAddress } from "../model/address.ts";

const withoutKeys = ({ modules, resource }: Address): Address => ({
  modules: modules.map((step) => ({ ...step, key: undefined })),
  resource: resource && { ...resource, key: undefined },
});

const coversAny = (targets: Address[], address: string): boolean => {
  const parsed = parseAddress(address);
  return !!parsed && targets.some((target) => covers(target, parsed));
};

/** What `-target` plans: what it names, and every block before that as a whole. */
export class Scope {
  private readonly targets: Address[];
  private readonly named: Set<string>;
  private readonly upstream: Set<string>;

  constructor(targets: string[], dependencies: Dependencies) {
    this.targets = targets.flatMap((target) => parseAddress(target) ?? []);
    const blocks = this.targets.map(withoutKeys);
    this.named = new Set([...dependencies.direct.keys()].filter((block) => coversAny(blocks, block)));
    this.upstream = new Set(dependencies.upstream(this.named));
  }

  hasBlock(block: string): boolean {
    return this.upstream.has(block);
  }

  has(address: string): boolean {
    const block = blockOf(address);
    return (this.upstream.has(block) && !this.named.has(block)) || coversAny(this.targets, address);
  }
}
