import { STAFF_ROLES, type StaffRole } from "@watchpost/contracts/staff";
import { plainText } from "@watchpost/engine/judging/plain-text";
import { Command, Option } from "commander";
import type { MailReportsOptions } from "./mail-reports/mail-reports-command.ts";
import { addDiscoverCommand } from "./discover/add-discover-command.ts";
import { addOperatorCommands } from "./operate/operator-commands.ts";
import { addReleaseCommands } from "./release/release-commands.ts";
import { addScanCommand } from "./scan/add-scan-command.ts";
import { keepHeapSmall } from "./serve/frugal-heap.ts";
import type { ServeOptions } from "./serve/serve-command.ts";
import { VERSION } from "./version.ts";

/** Each command's code is loaded only when it runs, so a scan never waits for the server's. */
export function createProgram(): Command {
  const program = new Command("watchpost")
    .description("Truthful 20-point security reports.")
    .version(VERSION)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(text.replace(/[^\n]+/g, (line) => plainText(line))) })
    .showHelpAfterError("Add --help to see how it is used.");

  addScanCommand(program);
  addDiscoverCommand(program);

  program
    .command("mail-reports")
    .description("total DMARC and TLS reports; needs no database, and exits 2 if a file is refused")
    .argument("<files...>", "reports that are plain, gzipped, zipped or inside mails (- for standard input)")
    .option("--json", "print one line of JSON a report")
    .action(async (files: string[], options: MailReportsOptions) => {
      const { mailReportsCommand } = await import("./mail-reports/mail-reports-command.ts");
      process.exitCode = await mailReportsCommand(files, options);
    });

  program
    .command("serve")
    .description("serve the site and its API, and run scans")
    .option("--no-worker", "leave scans to separate workers")
    .option("--development <folders...>", "prefer the builds that a development server keeps in these folders")
    .action(async (options: ServeOptions) => {
      keepHeapSmall();
      const { serveCommand } = await import("./serve/serve-command.ts");
      await serveCommand({ ...options, site: true });
    });

  program
    .command("worker")
    .description("run scans for the servers that share its database")
    .action(async () => {
      keepHeapSmall();
      const { serveCommand } = await import("./serve/serve-command.ts");
      await serveCommand({ worker: true, site: false });
    });

  program
    .command("stripe-setup")
    .description("make the plans' prices, the coupons and the portal in Stripe; safe to repeat")
    .action(async () => {
      const { stripeSetupCommand } = await import("./stripe-setup.ts");
      await stripeSetupCommand();
    });

  const staff = program.command("staff").description("make the first admin, or let in one who is locked out");
  staff
    .command("invite <email>")
    .description("print a link with which someone sets up a staff account")
    .addOption(new Option("--role <role>", "what they may do").choices(STAFF_ROLES).default("admin"))
    .action(async (email: string, { role }: { role: StaffRole }) =>
      (await import("./staff-command.ts")).inviteCommand(email, role),
    );
  staff
    .command("recover <email>")
    .description("void a staff member's password, second factor and sessions, and print a new link")
    .action(async (email: string) => (await import("./staff-command.ts")).recoverCommand(email));
  staff
    .command("list")
    .description("list the staff")
    .action(async () => (await import("./staff-command.ts")).listCommand());

  addReleaseCommands(program);
  addOperatorCommands(program);
  // So that --version is read only before a command. It comes last, or each command would inherit it.
  return program.enablePositionalOptions();
}
