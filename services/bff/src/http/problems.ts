import { STATUS_CODES } from "node:http";
import type { Problem } from "@watchpost/contracts/problem";
import { RefusedError } from "@watchpost/engine/refusal";
import { ImportError } from "@watchpost/importer/import-error";
import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import { isOutage } from "../platform/database.ts";
import { LeaseBusyError } from "../platform/lease.ts";
import type { Settings } from "../platform/settings/settings.ts";
import { isOpenedByPerson, sendProblemPage } from "./problem-page.ts";

/** An answer that a route means to give. `message` is written for the person who made the request. */
export class ProblemError extends Error {
  readonly status: number;
  readonly code: string;
  readonly retryAfterSeconds: number | undefined;
  readonly suggestion: string | undefined;

  constructor(status: number, code: string, message: string, retryAfterSeconds?: number, suggestion?: string) {
    super(message);
    this.status = status;
    this.code = code;
    this.retryAfterSeconds = retryAfterSeconds;
    this.suggestion = suggestion;
  }
}

export class InvalidRequestError extends ProblemError {
  readonly errors: Problem["errors"];

  constructor(message: string, errors: Problem["errors"]) {
    super(400, "invalid-request", message);
    this.errors = errors;
  }
}

/** A service that we depend on has failed. The message is for the log, and the problem is for the caller. */
export abstract class OutsideFault extends Error {
  abstract readonly problem: ProblemError;
}

export const NOT_FOUND = new ProblemError(404, "not-found", "There is nothing at this address.");
export const OVERLOADED = new ProblemError(503, "overloaded", "We are too busy just now. Try again in 5 seconds.", 5);
export const NO_DATABASE = new ProblemError(503, "unavailable", "Our database is not answering. Try again shortly.", 5);

/** The same answer whether the thing belongs to another workspace or does not exist. */
export function notHere(what: string): ProblemError {
  return new ProblemError(404, "not-found", `This workspace has no such ${what}.`);
}

export function sendProblem(reply: FastifyReply, error: ProblemError): FastifyReply {
  const { status, code, message, retryAfterSeconds, suggestion } = error;
  const problem: Problem = {
    type: "about:blank",
    title: STATUS_CODES[status] ?? "Error",
    status,
    detail: message,
    code,
    suggestion,
    errors: error instanceof InvalidRequestError ? error.errors : undefined,
  };
  if (retryAfterSeconds) reply.header("retry-after", retryAfterSeconds);
  reply.code(status).header("cache-control", "no-store");
  if (isOpenedByPerson(reply.request)) return sendProblemPage(reply, message);
  return reply.type("application/problem+json").send(JSON.stringify(problem));
}

function toProblem(error: FastifyError, bodyBytes: number): ProblemError | undefined {
  if (error instanceof ProblemError) return error;
  if (error instanceof RefusedError) {
    return error.code === "resolver-failed"
      ? new ProblemError(503, error.code, error.message, 5)
      : new ProblemError(422, error.code, error.message, undefined, error.suggestion);
  }
  if (error instanceof ImportError)
    return new ProblemError(error.code === "file-too-large" ? 413 : 422, error.code, error.message);
  if (error instanceof OutsideFault) return error.problem;
  if (error instanceof LeaseBusyError)
    return new ProblemError(503, "busy", "Another change is still being made. Try again shortly.", 5);
  if (error.statusCode === 413) {
    return new ProblemError(
      413,
      "body-too-large",
      `The request is over the limit of ${bodyBytes.toLocaleString("en-GB")} bytes.`,
    );
  }
  const status = error.statusCode ?? 500;
  return status >= 400 && status < 500 ? new ProblemError(status, "invalid-request", error.message) : undefined;
}

export function problemHandler(settings: Settings) {
  return (error: FastifyError, request: FastifyRequest, reply: FastifyReply): void => {
    const known = toProblem(error, request.routeOptions.bodyLimit || settings.limits.bodyBytes);
    if (!known || error instanceof OutsideFault) request.log.error({ err: error }, "A request failed");
    const unknown = isOutage(error)
      ? NO_DATABASE
      : new ProblemError(500, "internal-error", "Something went wrong on our side. Try again shortly.");
    void sendProblem(reply, known ?? unknown);
  };
}
