// The lab as a process. It prints one line of JSON, and runs until its standard input closes.
import { startLab } from "./lab.ts";
import { SAMPLES } from "./samples.ts";

const lab = await startLab();
lab.add(...SAMPLES.map(({ site }) => site));

const samples = SAMPLES.map(({ site, grade, about }) => ({ target: site.domain, grade, about }));
process.stdout.write(`${JSON.stringify({ settings: lab.settings, samples })}\n`);

// Ctrl-C reaches the whole process group, but the product may still be finishing a scan.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => undefined);
process.stdin.resume().on("end", () => void lab.close());
