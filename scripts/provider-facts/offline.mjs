// Settings under which each provider starts without a cloud. Every request goes to one server here, which refuses it.
import { createServer } from "node:http";

export const NIL_UUID = "00000000-0000-0000-0000-000000000000";

/** The Azure providers read the claims of their token as they start, so they get an unsigned, made-up one. */
function tokenResponse() {
  const encoded = (part) => Buffer.from(JSON.stringify(part)).toString("base64url");
  const token = `${encoded({ alg: "none" })}.${encoded({ oid: NIL_UUID, tid: NIL_UUID, appid: NIL_UUID })}.e30`;
  return JSON.stringify({ access_token: token, token_type: "Bearer", expires_in: "86400" });
}

/** Emits `refused` for each request that was meant for a cloud. */
export async function refusingServer() {
  const server = createServer((request, response) => {
    if (request.url.startsWith("/made-up-token")) return response.end(tokenResponse());
    server.emit("refused");
    // A DynamoDB table can be planned only once DynamoDB has said that it does not exist.
    response.writeHead(400).end(JSON.stringify({ __type: "ResourceNotFoundException" }));
  });
  server.on("connect", (_, socket) => {
    server.emit("refused");
    socket.on("error", () => {}).end("HTTP/1.1 400 Bad Request\r\n\r\n");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return server.unref();
}

/** The whole environment, so that nobody's own credentials or clusters are found. */
export function environmentFor(host, home) {
  const url = `http://${host}`;
  return {
    HOME: home,
    TMPDIR: home,
    HTTP_PROXY: url,
    HTTPS_PROXY: url,
    AWS_ENDPOINT_URL: url,
    AWS_EC2_METADATA_DISABLED: "true",
    GCE_METADATA_HOST: host,
    ARM_USE_CLI: "false",
    ARM_USE_MSI: "true",
    ARM_MSI_ENDPOINT: `${url}/made-up-token`,
    ARM_SUBSCRIPTION_ID: NIL_UUID,
    ARM_TENANT_ID: NIL_UUID,
    ARM_RESOURCE_PROVIDER_REGISTRATIONS: "none",
    ARM_PROVIDER_ENHANCED_VALIDATION: "false",
    KUBE_HOST: url,
    VAULT_ADDR: url,
    GITHUB_BASE_URL: `${url}/`,
  };
}

export const SETTINGS = {
  aws: {
    region: "us-east-1",
    access_key: "made-up",
    secret_key: "made-up",
    max_retries: 1,
    skip_credentials_validation: true,
    skip_metadata_api_check: "true",
    skip_requesting_account_id: true,
  },
  google: { project: "own-project", region: "us-central1", zone: "us-central1-a", access_token: "made-up" },
  github: { owner: "example" },
  vault: { token: "made-up", max_retries: 0, skip_child_token: true, vault_version_override: "1.21.0" },
};
