// Uses the pages that test_box_report.py writes.
/* global document, getComputedStyle, innerWidth */

import assert from "node:assert/strict";
import { withPage } from "./browser.mjs";

const heading = ".panel h2";
const many = { file: "many.html" };

withPage("it opens on the newest failure, with its owner and file", {}, async (user) => {
  assert.deepEqual(await user.texts(".entry .tag"), [
    "Passed",
    "Broke",
    "Broke",
    "Too loose",
    "Broke",
  ]);
  assert.match(await user.text("h1"), /fetch broke its contract/);
  assert.match(await user.text(".advice"), /Fix fetch.*owner: crawlers.*src\/fetch\.js/);
  assert.equal(await user.text(heading), "fetchblamed");
  assert.deepEqual(await user.texts("mark"), ["-12345678901234567891"]);
  assert.ok((await user.sees("mark")) && (await user.sees(".chosen .gutter strong")));
});

withPage("bad input opens on the box that gave it", {}, async (user) => {
  await user.click(".entry", "asks");
  assert.equal(await user.text(heading), "agentblamed");
  assert.match(
    await user.text(".panel"),
    /planners.*src\/agent\.js.*What it gave fetch.*be a string/s,
  );
});

withPage("a verdict comes with the contract that gave it, not today's", {}, async (user) => {
  assert.match(await user.text(".contract[open] .json"), /"minimum": 0/);
  await user.click(".panel a", "fetch");
  assert.match(await user.text(".panel"), /today's map.*"maximum": 7/s);
});

withPage("every run, call and view has an address", {}, async (user, page) => {
  await user.click(".entry", "good");
  await user.click(".line.call .gutter", "model");
  await page.reload();
  assert.match(await user.text(heading), /^model/);
  await user.click(".tab", "Architecture");
  await user.click(".node", "idle");
  await page.reload();
  assert.match(await user.text(heading), /^idle/);
  await user.back();
  await user.back();
  assert.match(await user.text(heading), /^model/);
  await user.back();
  await user.back();
  assert.equal(await user.text(heading), "fetchblamed");
  await page.evaluate("location.hash = 'run=0123'");
  await user.settle();
  assert.equal(await user.text(".empty"), "That run is not on this page.");
});

withPage("a failed run can be put beside a good one", {}, async (user, page) => {
  await user.click(".entry", "asks");
  await user.click(".advice a");
  await user.click("button.pair", "fetch");
  await page.reload();
  assert.deepEqual(await user.texts(".both h2"), ["fetchgiven bad input", "fetchpassed"]);
  assert.equal(await user.text('[aria-expanded="true"] .differs'), "another input and output");
  assert.deepEqual(await user.texts(".cell.quiet"), ["not called"]);
});

withPage(
  "the filter matches outcome, box and owner, and says when nothing fits",
  {},
  async (user) => {
    const shown = async (words) => {
      await user.filter(words);
      return user.texts(".entry .tag");
    };
    assert.deepEqual(await shown("broke"), ["Broke", "Broke", "Broke"]);
    assert.deepEqual(await shown("fetch"), ["Broke"]);
    assert.deepEqual(await shown("Planners broke"), ["Broke", "Broke"]);
    assert.deepEqual(await shown("nothing"), []);
    assert.equal(await user.text(".nothing"), "No run on this page fits that.");
    await shown(" ");
    await user.click(".filters label");
    assert.equal((await user.texts(".entry")).length, 4);
  },
);

withPage("counts cover all runs, and the boxes are ranked by blame", many, async (user) => {
  assert.equal(await user.text(".tally"), "1,000 runs, 450 failed");
  await user.click(".tab", "Boxes");
  assert.deepEqual(await user.texts("tbody th a"), ["fetch", "model", "agent", "idle"]);
  assert.deepEqual(await user.texts(".blames"), ["300", "150", "0", "0"]);
  await user.click(".tab", "Architecture");
  assert.deepEqual(await user.texts(".node.blamed small"), [
    "blamed in 300 runs",
    "blamed in 150 runs",
  ]);
  await user.click(".node.scenario");
  assert.deepEqual(await user.texts(".node.dim strong"), ["idle"]);
  await user.click(".node", "fetch");
  await user.click(".example");
  assert.equal(await user.text(heading), "fetchblamed");
});

withPage(
  "a prompt reads as messages, keeps its end, and opens and copies",
  {},
  async (user, page) => {
    await user.click(".entry", "good");
    await user.click(".line.call .gutter", "model");
    assert.deepEqual(await user.texts(".panel .message :is(h4, summary)"), ["system", "user"]);
    assert.match(
      await user.text(".message.user p"),
      /^Read this.*characters left out.*\nWhat is last\?$/s,
    );
    await page.evaluate(
      "navigator.clipboard.writeText = async (text) => { window.copied = text; }",
    );
    await user.click(".panel button", "Open");
    await user.click("dialog button", "Copy");
    assert.equal(JSON.parse(await page.evaluate("window.copied"))[1].role, "user");
    await user.click("dialog button", "JSON");
    assert.match(await user.text("dialog .json"), /"role": "system"/);
    await user.click("dialog button", "Close");
    assert.match(await user.text(".panel"), /Output.*The instrumentation redacted it\./s);
  },
);

withPage("a run that is too loose shows its error, in its lines", {}, async (user) => {
  await user.click(".entry", "Too loose");
  const problem = ".verdict pre.problem";
  assert.equal(await user.text(problem), "Traceback:\n  in click\nKeyError");
  assert.ok(await user.page.$eval(problem, (block) => block.clientHeight > 50));
  assert.match(await user.text(".panel"), /The span did not record it/);
});

withPage(
  "500 calls fold round the break, and a chosen one is scrolled to",
  {},
  async (user, page) => {
    assert.deepEqual(await user.texts(".line.call .gutter"), ["agent100 ms", "fetch200 s"]);
    await user.click(".fold .pill");
    assert.equal((await user.texts(".line.call")).length, 2 + 298);
    await user.click("button", "Show every call");
    assert.equal((await user.texts(".line.call")).length, 500);
    await page.evaluate("location.hash += '&call=00000000000001e0'");
    await user.settle();
    assert.match(await user.text(".panel"), /page 480/);
    assert.ok(await user.sees(".chosen .gutter strong"));
  },
);

withPage("the keyboard reaches every call and run", {}, async (user, page) => {
  await user.press("b", "ArrowUp", "Enter", "ArrowDown");
  assert.equal(await user.text(".panel .value"), "page 3");
  await user.press("n");
  assert.equal(await user.text(heading), "fetchblamed");
  await page.focus('.entry[tabindex="0"]');
  await user.press("ArrowDown", "ArrowDown");
  assert.match(await user.text("h1"), /no box broke/);
});

withPage("markup stays text, and personal values stay out", {}, async (user, page) => {
  await user.click(".entry", "<img");
  assert.match(await user.text(".panel"), /<\/script><img src=x onerror=.*‹string 6›/s);
  assert.equal((await page.$$("img")).length, 0);
  assert.doesNotMatch(await page.content(), /Winona/);
});

withPage("the colours can be switched", {}, async (user, page) => {
  const scheme = () => page.evaluate(() => getComputedStyle(document.body).colorScheme);
  const before = await scheme();
  await user.click(".theme");
  assert.notEqual(await scheme(), before);
});

for (const size of [
  [390, 720],
  [667, 375],
]) {
  withPage(`it works at ${size.join(" by ")}`, { size }, async (user, page) => {
    const fits = () => page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);
    assert.ok((await user.sees(".advice code")) && (await fits()));
    await user.click(".line.call .gutter", "agent");
    assert.ok(await user.sees(heading));
    for (const [selector, words] of [[".advice a"], [".tab", "Boxes"], [".tab", "Architecture"]]) {
      await user.click(selector, words);
      assert.ok(await fits(), words);
    }
  });
}
