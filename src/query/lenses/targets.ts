import { blockOf, formatAddress, parseAddress } from "../../model/address.ts";

/** The address in Terraform's own spelling, or undefined for text that `-target` would refuse. */
export function targetAddress(text: string): string | undefined {
  const address = parseAddress(text.trim());
  const names = [...(address?.modules ?? []).map(({ name }) => name), address?.resource?.type, address?.resource?.name];
  const isValid = names.every((name) => name === undefined || /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u.test(name));
  return address && isValid ? formatAddress(address) : undefined;
}

/**
 * Compares addresses with many targets at once. A target names an address when it is the start of it, up to a dot or
 * a key, so `module.m` names `module.m[0].t.x`, and `module.m.t.x` does not.
 */
export class Targets {
  private readonly addresses: Set<string>;
  private readonly lengths: number[];

  constructor(addresses: Iterable<string>) {
    this.addresses = new Set(addresses);
    this.lengths = [...new Set([...this.addresses].map(({ length }) => length))];
  }

  naming(address: string): string[] {
    return this.lengths
      .filter((length) => length === address.length || address[length] === "." || address[length] === "[")
      .map((length) => address.slice(0, length))
      .filter((start) => this.addresses.has(start));
  }

  name(address: string): boolean {
    return this.naming(address).length > 0;
  }

  /** Terraform first picks whole blocks, for which it takes no notice of keys. */
  withoutKeys(): Targets {
    return new Targets([...this.addresses].map(blockOf));
  }
}
