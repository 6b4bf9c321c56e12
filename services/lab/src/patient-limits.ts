/** For tests. On a busy machine, a row could otherwise run out of time and go unchecked. */
export const PATIENT_LIMITS = { LIMIT_REQUEST_MS: "60000", LIMIT_SCAN_MS: "60000" };
