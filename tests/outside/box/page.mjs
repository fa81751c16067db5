// Opens a report in Chromium and uses it. Arguments: the browser, then the page.
/* global document, getComputedStyle */

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [executablePath, file] = process.argv.slice(2);
const address = pathToFileURL(file).href;
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

/** Each test also shows that the page raises no error and loads nothing. */
function withPage(name, options, body) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1400, height: 800 }, ...options });
    const trouble = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("console", (message) => trouble.push(message.text()));
    page.on("request", (request) => request.url() === address || trouble.push(request.url()));
    await page.goto(address);
    await body(page, (selector) => page.locator(`${selector}:visible`).allTextContents());
    assert.deepEqual(trouble, []);
  });
}

withPage("it opens on the newest failure, at the wrong value", {}, async (page, texts) => {
  assert.deepEqual(await texts(".entry .tag"), ["Held", "Broke", "Too loose", "Broke"]);
  assert.match((await texts("h1"))[0], /fetch broke its contract/);
  assert.deepEqual(await texts("mark"), ["-12345678901234567891"]);
  const flag = await page.locator(".flag").boundingBox();
  assert.ok(flag.y > 0 && flag.y < 800);
});

withPage("500 calls fold round the break, and unfold", {}, async (page, texts) => {
  assert.equal(await page.locator(".line.call").count(), 2);
  await page.locator(".fold").first().click();
  assert.equal(await page.locator(".line.call").count(), 2 + 298);
  await page.getByRole("button", { name: "Show every call" }).click();
  assert.equal(await page.locator(".line.call").count(), 500);
  await page.locator(".line.call").nth(7).click();
  assert.equal((await texts(".panel .json"))[0], '"page 8"');
});

withPage("the keyboard reaches every run and call", {}, async (page, texts) => {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("b", "ArrowUp", "Enter", "ArrowDown");
  assert.equal((await texts(".panel .json"))[0], '"page 3"');
  await press("n");
  assert.equal((await texts(".panel h2"))[0], "fetchblamed");
  await press("Shift+Tab", "Shift+Tab", "ArrowDown");
  assert.match((await texts("h1"))[0], /no box broke/);
});

withPage("markup stays text, and personal values stay out", {}, async (page, texts) => {
  await page.locator(".entry").last().click();
  assert.match((await texts(".panel"))[0], /<\/script><img src=x onerror=.*‹string 6›/s);
  assert.equal(await page.locator("img").count(), 0);
  assert.doesNotMatch(await page.content(), /Winona/);
  await page.getByRole("searchbox").fill("loose");
  assert.deepEqual(await texts(".entry .tag"), ["Too loose"]);
});

withPage("the architecture leads from a scenario to a blamed call", {}, async (page, texts) => {
  await page.getByRole("button", { name: "Architecture" }).click();
  await page.locator(".node.scenario").click();
  assert.deepEqual(await texts(".node.dim strong"), ["idle"]);
  await page.locator(".node", { hasText: "fetch" }).click();
  await page.locator(".link").click();
  assert.equal((await texts(".panel h2"))[0], "fetchblamed");
});

const phone = { colorScheme: "dark", viewport: { width: 390, height: 800 } };
withPage("it follows the colour scheme, and fits a phone", phone, async (page) => {
  const scheme = () => page.evaluate(() => getComputedStyle(document.body).colorScheme);
  assert.equal(await scheme(), "dark");
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  assert.equal(await scheme(), "light");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});
