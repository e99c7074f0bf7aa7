import { childOf, type Value } from "../model/value.ts";

const HOUR = 3_600_000;

const renewal = (values: Value): number =>
  Date.parse(String(childOf(values, "validity_end_time"))) - Number(childOf(values, "early_renewal_hours")) * HOUR;

/** When the provider renews an object by itself. */
const DUE = new Map([
  ["tls_self_signed_cert", renewal],
  ["tls_locally_signed_cert", renewal],
  ["time_rotating", (values: Value) => Date.parse(String(childOf(values, "rotation_rfc3339")))],
]);

export const isDue = (type: string, values: Value): boolean => (DUE.get(type)?.(values) ?? Number.NaN) <= Date.now();
