import { isEmpty, type Value } from "../model/value.ts";

/** How a service stores a JSON document that it is given. */
export interface StoredDocument {
  /** Whether the service adds this entry by itself. `holder` is the object that it stands in. */
  isDefault(key: string, value: Value, holder: Record<string, Value>): boolean;
  /** Lists whose order does not matter, by key. The document itself is "". */
  unordered: string[];
}

const CONTAINERS: StoredDocument = {
  isDefault: (key, value, holder) =>
    (key === "essential" ? value === true : !value || isEmpty(value)) ||
    (key === "protocol" && value === "tcp") ||
    (key === "hostPort" && value === holder.containerPort),
  unordered: ["", "environment", "secrets"],
};

const DOCUMENTS = new Map([
  ["aws_ecs_task_definition container_definitions", CONTAINERS],
  ["aws_batch_job_definition container_properties", CONTAINERS],
]);

export const storedDocument = (type: string, attribute: unknown): StoredDocument | undefined =>
  DOCUMENTS.get(`${type} ${attribute}`);
