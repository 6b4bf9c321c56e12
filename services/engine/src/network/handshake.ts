import type { TLSSocket } from "node:tls";
import { errorCodeOf } from "./failure.ts";

/** What a TLS handshake showed. `problem` is OpenSSL's or Node's code for why the certificate was not accepted. */
export interface Handshake {
  host: string;
  protocol: string;
  problem: string | undefined;
  issuer: string;
  names: string[];
  validFrom: Date;
  validTo: Date;
}

export function handshakeOf(host: string, socket: TLSSocket): Handshake {
  const certificate = socket.getPeerCertificate();
  // Typed as an Error, but at run time it is the code itself.
  const error: unknown = socket.authorizationError;
  return {
    host,
    protocol: socket.getProtocol() ?? "TLS",
    problem: socket.authorized ? undefined : typeof error === "string" ? error : errorCodeOf(error) || "UNTRUSTED",
    issuer: [certificate.issuer?.O ?? certificate.issuer?.CN ?? "an unnamed issuer"].flat().join(", "),
    names: (certificate.subjectaltname ?? "")
      .split(", ")
      .filter(Boolean)
      .map((name) => name.replace(/^(?:DNS|IP Address):/, "")),
    validFrom: new Date(certificate.valid_from),
    validTo: new Date(certificate.valid_to),
  };
}
