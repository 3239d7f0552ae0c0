/** Ends the program as skipped. Call it before any test, so that it cannot hide a failure. */
export function skipAll(reason) {
  console.log(`Skipped: ${reason}`);
  process.exit(77);
}
