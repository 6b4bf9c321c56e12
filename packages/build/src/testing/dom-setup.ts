// oxlint-disable-next-line import/no-unassigned-import -- it adds its matchers to `expect`
import "@testing-library/jest-dom/jest-globals";
import { format } from "node:util";
import { afterEach, beforeEach, jest } from "@jest/globals";

const errors: string[] = [];

// A test that expects an error replaces this mock with its own.
beforeEach(() => {
  jest.spyOn(console, "error").mockImplementation((...parts: unknown[]) => void errors.push(format(...parts)));
  window.scrollTo = () => undefined;
});

afterEach(() => {
  jest.restoreAllMocks();
  if (errors.length > 0) throw new Error(`The test wrote to console.error:\n${errors.splice(0).join("\n")}`);
});
