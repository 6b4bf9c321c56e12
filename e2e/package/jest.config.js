import { nodeTests } from "@watchpost/build/jest-config";

// Three whole builds take minutes, so the file's name keeps it out of `npm test`.
export default {
  ...nodeTests(import.meta.dirname),
  testMatch: ["<rootDir>/*.trial.ts"],
  testTimeout: 900_000,
  verbose: true,
};
