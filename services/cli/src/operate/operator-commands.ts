import { Option, type Command } from "commander";

export function addOperatorCommands(program: Command): void {
  program
    .command("keys")
    .description("print a new SECRET_KEYS setting")
    .option("--rotate", "put the new key in front of those in SECRET_KEYS")
    .addOption(
      new Option("--reseal", "instead, move stored data to the first key, and say which keys can go").conflicts(
        "rotate",
      ),
    )
    .action(async (options: { rotate?: true; reseal?: true }) =>
      options.reseal ? (await import("./reseal.ts")).resealCommand() : (await import("./keys.ts")).keysCommand(options),
    );

  program
    .command("doctor")
    .description("say what is set up, and what each gap costs; exits 1 if something is set up and does not work")
    .option("--json", "print the findings as JSON")
    .option("--offline", "do not try the SMTP server, Stripe or the DNS resolver")
    .action(async (options: { json?: true; offline?: true }) => (await import("./doctor.ts")).doctorCommand(options));

  program
    .command("backup")
    .description("write the database, as it is at one moment, to a file; the site can go on running")
    .argument("<file>", "a new file, or - for standard output")
    .action(async (file: string) => (await import("./backup.ts")).backupCommand(file));

  program
    .command("restore")
    .description("load a backup into an empty database")
    .argument("<file>", "the backup, or - for standard input")
    .option("--without-keys", "go on without the keys that it was made with; what they protect stays unreadable")
    .action(async (file: string, options: { withoutKeys?: true }) =>
      (await import("./backup.ts")).restoreCommand(file, options),
    );

  program
    .command("test-mail")
    .description("send one mail through SMTP_URL, and say what the server answered")
    .argument("<address>", "where to send it")
    .action(async (address: string) => (await import("./test-mail.ts")).testMailCommand(address));
}
