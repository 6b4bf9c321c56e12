/**
 * Text that is to be shown as it is. In a SARIF message `[text](target)` is a link and `{0}` a placeholder, and a
 * scanned site could write either. Brackets take a backslash and braces are doubled (SARIF 2.1.0, 3.11.5 and 3.11.6).
 */
export function literal(text: string): { text: string } {
  return { text: text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") };
}
