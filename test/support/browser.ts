import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((dir) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(dir, name)))
  .find((path) => existsSync(path));

/** A suite of tests in Chromium. `open` gives a page that fails its test on any script error or request off the page's own origin. */
export function describeInBrowser(
  name: string,
  body: (open: (url: string, options?: object) => ReturnType<Browser['newPage']>) => void,
) {
  const skipped = !executablePath && !process.env.TIEOUT_REQUIRE_SERVICES;
  if (skipped) console.warn(`Skipped, since no chromium is on the PATH: ${name}`);
  describe.skipIf(skipped)(name, () => {
    let browser: Browser;
    beforeAll(async () => {
      expect(executablePath, 'chromium on the PATH').toBeDefined();
      browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
    });
    afterAll(() => browser?.close());
    body(async (url, options = {}) => {
      const page = await browser.newPage(options);
      const faults: string[] = [];
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('dialog', (dialog) => faults.push(`dialog: ${dialog.message()}`));
      page.on('request', (request) => request.url().startsWith(url.split('#')[0]) || faults.push(`request: ${request.url()}`));
      onTestFinished(async () => {
        await page.close();
        expect(faults).toEqual([]);
      });
      await page.goto(url);
      return page;
    });
  });
}
