import { constants } from "node:crypto";
import tls from "node:tls";
import type { EngineSettings } from "../settings/engine-settings.ts";

/** A context keeps the authorities that were trusted when it was made, so each engine has its own. */
const contexts = new WeakMap<EngineSettings, Map<string, tls.SecureContext>>();

/** Making a context costs a good part of a handshake. One resumes no session, so every handshake shows a certificate. */
export function findSecureContext(
  settings: EngineSettings,
  { minVersion, maxVersion, ciphers, ecdhCurve }: tls.SecureContextOptions,
): tls.SecureContext {
  const options = { minVersion, maxVersion, ciphers, ecdhCurve };
  const key = JSON.stringify(options);
  const known = contexts.get(settings) ?? new Map<string, tls.SecureContext>();
  // Browsers still talk to servers without secure renegotiation; OpenSSL alone does not.
  const context =
    known.get(key) ?? tls.createSecureContext({ ...options, secureOptions: constants.SSL_OP_LEGACY_SERVER_CONNECT });
  contexts.set(settings, known.set(key, context));
  return context;
}
