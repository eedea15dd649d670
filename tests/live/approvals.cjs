// Decides two waiting commands. The arguments: the service's URL, `phone` or `desktop`, and perhaps a picture's path.

const assert = require("node:assert/strict");
const { withPage } = require("./browser.cjs");

const [url, size, picture] = process.argv.slice(2);
const SIZES = {
  phone: { viewport: { width: 375, height: 667 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true },
  desktop: { viewport: { width: 1280, height: 800 } },
};

withPage([url], SIZES[size], async (page) => {
  const press = (target) => (size === "phone" ? target.tap() : target.click());
  await page.goto(`${url}#approvals`);
  await page.locator("#token").fill("token-of-alice");
  await press(page.getByRole("button", { name: "Sign in" }));
  await page.getByText("Signed in as alice").waitFor();
  const [scale, markup] = ["kubectl scale", "frob"].map((start) => page.locator("article", { has: page.locator("pre", { hasText: start }) }));
  await Promise.all([scale.waitFor(), markup.waitFor()]);
  assert.match(await scale.innerText(), /agent[^]*changes things[^]*context\s+prod-1[^]*namespace\s+shop/);
  assert.equal(await markup.locator("pre").textContent(), `frob '<img src=x onerror=alert(1)>' "</pre><script>alert(2)</script>" '&amp;\\u{202e}'`);
  assert.equal(await page.locator("main img, main script").count(), 0);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  for (const target of await page.locator("article button, nav a").all()) assert.ok((await target.boundingBox()).height >= 44);
  if (picture) await page.screenshot({ path: picture });

  // A note outlasts the refreshes, and deciding one request does not move another.
  await markup.getByLabel("A note for the agent").fill("not <b>now</b>");
  const place = () => page.locator("article").nth(1).evaluate((card) => card.offsetTop);
  const before = await place();
  await press(scale.getByRole("button", { name: "Approve" }));
  await scale.getByText("Approved by alice").waitFor();
  await page.waitForResponse("**/v1/approvals?*");
  await press(markup.getByRole("button", { name: "Decline" }));
  await markup.getByText("Declined by alice: not <b>now</b>").waitFor();
  assert.equal(await place(), before);

  await page.reload();
  await page.getByText("Nothing is waiting.").waitFor();
  await press(page.getByRole("link", { name: "History" }));
  await scale.locator(".badge", { hasText: "used" }).waitFor();
  await markup.locator(".badge", { hasText: "declined" }).waitFor();
  await page.route("**/v1/**", (route) => route.abort());
  await page.getByText("may be out of date").waitFor();
});
