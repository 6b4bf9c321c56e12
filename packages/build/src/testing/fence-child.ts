// Loaded through NODE_OPTIONS into every Node process that a test starts.
import { appendFileSync } from "node:fs";
import { isLoopback, raiseFence } from "./connection-fence.ts";

const file = process.env.FENCE_BREACHES;
if (file) raiseFence({ allows: isLoopback, onBreach: (host) => appendFileSync(file, `${host}\n`) });
