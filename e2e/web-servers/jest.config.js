import { nodeTests } from "@watchpost/build/jest-config";

export default { ...nodeTests(import.meta.dirname), testTimeout: 90_000 };
