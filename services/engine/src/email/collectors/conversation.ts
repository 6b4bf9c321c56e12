import { abortAfter } from "../../network/deadline.ts";
import { NetworkFailure } from "../../network/failure.ts";
import { SmtpSession, type SmtpReply } from "../../network/smtp.ts";
import type { ScanRun } from "../../scan-run.ts";

export function shownReply({ code, lines }: SmtpReply): string {
  return `${code} ${lines.join(" ")}`.trim().slice(0, 300);
}

/** Greets a mail host, and hands over the session with whether it offers STARTTLS. */
export function converse<T>(
  host: string,
  { network, settings, limits }: ScanRun,
  talk: (session: SmtpSession, offersTls: boolean) => Promise<T>,
): Promise<T | NetworkFailure> {
  // Some servers delay their greeting on purpose, so a conversation gets the time of two requests.
  const signal = abortAfter(2 * limits.requestMs, network.signal);
  return SmtpSession.run(host, network.guard, signal, async (session) => {
    const greeting = await session.reply();
    const reply = greeting.code === 220 ? await session.say(`EHLO ${settings.hostName}`) : greeting;
    // A server too old for EHLO has no extensions. Any other refusal is about us, and says nothing of it.
    const isTooOld = greeting.code === 220 && (reply.code === 500 || reply.code === 502);
    if (reply.code !== 250 && !isTooOld)
      throw new NetworkFailure("refused", `${host} turned us away: ${shownReply(reply)}`);
    return talk(
      session,
      reply.lines.some((line) => /^STARTTLS\s*$/i.test(line)),
    );
  });
}
