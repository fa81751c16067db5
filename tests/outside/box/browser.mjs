// Runs tests on report pages in a real browser, named by the arguments: its kind, then its path.
/* global document, innerHeight, innerWidth */

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

const [kind, executablePath] = process.argv.slice(2);
const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
const args = kind === "chrome" ? ["--disable-gpu", "--disable-quic", ...asRoot] : [];
const browser = await puppeteer.launch({ browser: kind, executablePath, args });
after(() => browser.close());

/** What a person can do with a page, and see on it. */
class Visitor {
  constructor(page) {
    this.page = page;
  }

  texts(selector) {
    return this.page.$$eval(selector, (all) =>
      all.filter((each) => each.checkVisibility()).map((each) => each.textContent),
    );
  }

  async text(selector) {
    return (await this.texts(selector))[0];
  }

  /** Clicks the first such element that has these words. */
  async click(selector, words = "") {
    const found = await this.page.evaluateHandle(
      (selector, words) =>
        [...document.querySelectorAll(selector)].find(
          (each) => each.checkVisibility() && each.textContent.includes(words),
        ),
      selector,
      words,
    );
    await found.click();
    await this.settle();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async filter(words) {
    await this.page.$eval("input[type=search]", (field) => field.select());
    await this.page.keyboard.type(words);
  }

  async back() {
    await this.page.evaluate("history.back()");
    await this.settle();
  }

  /** A change of address arrives as an event, a little later. */
  settle() {
    return this.page.evaluate(() => new Promise((done) => setTimeout(done, 120)));
  }

  /** Whether the element's middle is on the screen, with nothing scrolled over it. */
  sees(selector) {
    return this.page.$eval(selector, (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const [middleX, middleY] = [x + width / 2, y + height / 2];
      if (middleX < 0 || middleY < 0 || middleX > innerWidth || middleY > innerHeight) return false;
      const top = document.elementFromPoint(middleX, middleY);
      return element.contains(top) || top.contains(element);
    });
  }
}

/** Each test also shows that the page raises no error and loads nothing. */
export function withPage(name, { file = "report.html", size = [1400, 800] }, body) {
  test(name, async () => {
    const page = await browser.newPage();
    const address = pathToFileURL(file).href;
    const trouble = [];
    await page.setViewport({ width: size[0], height: size[1] });
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("console", (message) => trouble.push(message.text()));
    // Firefox draws its own controls with a font from a data: address.
    const isOwn = (url) => url.startsWith(address) || url.startsWith("data:font/");
    page.on("request", (sent) => isOwn(sent.url()) || trouble.push(sent.url()));
    await page.goto(address);
    await body(new Visitor(page), page);
    assert.deepEqual(trouble, []);
    await page.close();
  });
}
