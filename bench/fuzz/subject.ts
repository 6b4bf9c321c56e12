import type { Arbitrary } from "fast-check";

/** One parser under test. Its input is text; one that reads bytes gets them as Latin-1. */
export interface Subject {
  /** Valid inputs, to be mutated. */
  samples: string[];
  /** Pieces of its grammar. Where one is repeated, each `§` becomes a number of its own. */
  words: string[];
  /** Inputs built by its grammar. */
  structured?: Arbitrary<string>;
  /** The longest input that can reach it, if that is short. */
  longest?: number;
  /** Runs the parser, and throws if a property does not hold. */
  check: (input: string) => void | Promise<void>;
  /** A library's share of the work, which the product holds to a time limit. Its growth is not counted as ours. */
  timeBoxed?: (input: string) => unknown;
  close?: () => Promise<void>;
}
