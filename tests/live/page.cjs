// Uses the page by keyboard. The arguments: a service's URL, that of one with a token, the first one's process id, and
// perhaps a picture's path. It starts in the directory of the first one's team.yaml.

const assert = require("node:assert/strict");
const { appendFileSync, writeFileSync } = require("node:fs");
const { withPage } = require("./browser.cjs");

const [open, guarded, service, picture] = process.argv.slice(2);

withPage([open, guarded], { viewport: { width: 1000, height: 600 }, deviceScaleFactor: 1.5 }, async (page) => {
  /** @param {string} selector */
  const texts = async (selector) => {
    await page.locator("#result[aria-busy=false]").waitFor({ state: "attached" });
    return page.locator(selector).allTextContents();
  };
  /** @param {string} text */
  const replace = async (text) => {
    await page.keyboard.press("Control+A");
    await page.keyboard.insertText(text);
  };

  await page.goto(open);
  await page.locator("#command:focus").waitFor();
  await page.locator("#policy", { hasText: "policy " }).waitFor();
  await texts("#verdict");
  await page.keyboard.type("echo 'é😀' | rm x; kubectl get secrets");
  assert.deepEqual(await texts("#backdrop .allow"), ["echo 'é😀'"]);
  assert.deepEqual(await texts("#backdrop .ask"), ["rm x"]);
  assert.deepEqual(await texts("#backdrop .deny"), ["kubectl get secrets"]);
  assert.match((await texts("li.deny"))[0], /kubectl get secret .*team\.yaml: secrets stay in the cluster/);
  const colours = await page.locator("#backdrop span").evaluateAll((all) => all.map((it) => getComputedStyle(it).backgroundColor));
  assert.equal(new Set(colours).size, 3);

  const markup = `frob '<img src=x onerror=alert(1)>' "</pre><script>alert(2)</script>" '&amp;'`;
  await replace(markup);
  assert.deepEqual(await texts("li pre"), [markup]);
  assert.deepEqual(await texts("main img, main script"), []);
  await replace("echo 'a\u202eb'");
  assert.deepEqual(await texts("li pre"), ["echo 'a\\u{202e}b'"]);

  await replace("sort -o out in");
  assert.deepEqual(await texts(".advice"), ["a person must run it, unless an allow rule names that argument"]);
  assert.match((await texts("mark"))[0], /^-o/);

  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  assert.deepEqual(await texts("#rules"), ['allow:\n  - "kubectl rollout restart deploy/web"']);
  await page.keyboard.press("Control+Z");
  assert.equal(await page.locator("#command").inputValue(), "sort -o out in");

  await page.locator("#command").focus();
  await replace("kubectl get pods | grep -v Running && kubectl rollout restart deploy/web\nkubectl get pods,secrets -o yaml | sort -o /etc/hosts");
  assert.deepEqual(await texts("li .badge"), ["allow", "allow", "ask", "deny", "deny"]);
  if (picture) await page.screenshot({ path: picture, fullPage: true });

  // A verdict must not outlive the text that it was for.
  await page.route("**/v1/explain", (route) => route.abort());
  await replace("ls");
  assert.deepEqual(await texts("#check .badge, #backdrop span"), ["error"]);
  await page.unrouteAll();

  const verdict = (text) => page.locator("#verdict", { hasText: text }).waitFor();
  await verdict("allow");

  await replace(String.raw`bash -c "rm \"x\"; kubectl delete ns a; helm uninstall b"`);
  assert.deepEqual(await texts("li.ask pre"), ["rm x", "kubectl delete ns a", "helm uninstall b"]);
  await page.evaluate(() => navigator.clipboard.writeText("ls\r\npwd\r\n"));
  for (const keys of ["Control+A", "Control+V"]) await page.keyboard.press(keys);
  await verdict("control character");
  await replace(`${"ls\n".repeat(30)}rm x`);
  await verdict("ask");
  const box = await page.locator("#verdict").boundingBox();
  assert.ok(box.y >= 0 && box.y + box.height <= 600, `the verdict is at ${box.y}`);

  await page.locator("summary").click();
  for (const [cwd, command] of [["~/.ssh", "cat id_rsa"], ["/etc ", "cat shadow"]]) {
    await page.locator("#command").fill(command);
    await page.locator("#cwd").fill(cwd);
    assert.deepEqual(await texts("li .reason"), ["credentials"]);
  }

  // It follows the policy, says why a change is refused, and knows when the service hangs.
  await page.locator("#command").fill("rm a '\u{1f469}\u200d\u{1f4bb}'");
  const [rules] = await texts("#rules");
  writeFileSync("team.yaml", `${rules}\n`);
  await verdict("allowed by");
  appendFileSync("team.yaml", `${rules}\n`);
  await page.locator("#notice", { hasText: /refused.*allow/ }).waitFor();
  process.kill(Number(service), "SIGSTOP");
  await verdict("out of date").finally(() => process.kill(Number(service), "SIGCONT"));
  await verdict("allowed by");

  await page.goto(guarded);
  await verdict("enter the token");
  await page.locator("#token").fill("made\u2019up");
  await page.getByText("wrong token").waitFor();
  let refusals = 0;
  page.on("response", (response) => (refusals += Number(response.status() === 401)));
  await page.locator("#token").fill("");
  await page.keyboard.type("made-up\n");
  await page.getByText("The token is right").waitFor();
  await page.locator("#command").fill("ls");
  await verdict("allow");
  assert.ok(refusals < 2, `${refusals} refusals`);
});
