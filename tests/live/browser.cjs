const assert = require("node:assert/strict");
const { existsSync } = require("node:fs");
const { chromium } = require("playwright-core");

/** Gives `use` a page, which may raise no error or dialog, and may ask nothing of any URL but these. */
exports.withPage = async (urls, options, use) => {
  const executablePath = process.env.PATH?.split(":").map((folder) => `${folder}/chromium`).find(existsSync);
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  try {
    const page = await browser.newPage({ ...options, permissions: ["clipboard-read", "clipboard-write"] });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("request", (request) => urls.some((url) => request.url().startsWith(url)) || faults.push(request.url()));
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
  }
};
