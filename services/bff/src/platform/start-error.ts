/** A reason not to start that the operator can put right. The message says how. */
export class StartError extends Error {}
