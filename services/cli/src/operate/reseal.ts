import { keyUse, useInWords } from "@watchpost/bff/operations/keys/key-use";
import { reseal } from "@watchpost/bff/operations/keys/reseal";
import { countOf } from "@watchpost/contracts/report-outline";
import { withServices } from "../with-services.ts";

export async function resealCommand(): Promise<void> {
  const lines = await withServices(async (services) => {
    const moved = await reseal(services);
    const [[current, ...older], use] = [services.keyring.ids, await keyUse(services.db, services.keyring)];
    const verdicts = [...new Set([...older, ...use.keys()])]
      .filter((id) => id !== current)
      .map((id) => {
        const where = use.get(id);
        if (!where) return `The key "${id}" can be dropped. Earlier backups still need it.`;
        return `The key "${id}" is ${older.includes(id) ? "still needed" : "missing, and is needed"} by ${useInWords(where)}.`;
      });
    return [`Moved ${countOf(moved, "value")} to the key "${current}".`, ...verdicts];
  });
  process.stdout.write(`${lines.join("\n")}\n`);
}
