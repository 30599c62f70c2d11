const BUZZ_MS = 120;

export function buzz(): void {
  // Browsers refuse to vibrate, and log an error, until the page has been touched.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
}
