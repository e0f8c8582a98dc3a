// Uses the sites in ./aws and ./hostile as a reader would. `docs.rs` writes them and runs this.

const assert = require("node:assert/strict");
const { existsSync } = require("node:fs");
const { delimiter, join, resolve } = require("node:path");
const { pathToFileURL } = require("node:url");

const { chromium } = require(join(process.env.PENTAFORM_TOOLS, "browser/node_modules/playwright-core"));

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const FLEET = "aws/ec2/spot-fleet-request.html";

const address = (file) => pathToFileURL(resolve(file)).href;
const shown = (page, selector) => page.locator(selector).first().innerText();

async function switchesLanguage(page) {
  await page.goto(address(FLEET));
  assert.equal(await shown(page, "#input-target_capacity .name"), "targetCapacity");
  for (const [language, name, type, call] of [
    ["Rust", "target_capacity", "i64", "pub fn new("],
    ["Go", "TargetCapacity", "int", "func NewSpotFleetRequest("],
    ["C#", "TargetCapacity", "long", "public SpotFleetRequest("],
    ["Python", "target_capacity", "int", "def __init__("],
  ]) {
    await page.getByLabel(language, { exact: true }).check();
    assert.equal(await shown(page, "#input-target_capacity .name"), name);
    assert.equal(await shown(page, "#input-target_capacity .ty"), type);
    assert.ok((await shown(page, "#constructor pre")).includes(call));
    assert.match(await shown(page, "#example-1 pre"), new RegExp(`\\b${name}\\b`));
  }
  assert.match(await shown(page, ".lead"), /launch_specifications/);
}

async function copiesOneLanguage(page) {
  await page.locator("#constructor .copy").click();
  await page.getByText("Copied").waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.ok(copied.startsWith("import pentaform_aws as aws\n") && !copied.includes("func "), copied);
}

async function remembersSettings(page) {
  await page.locator(".theme").click();
  await page.goto(address("aws/iam/role.html"));
  assert.equal(await shown(page, "#input-assume_role_policy .name"), "assume_role_policy");
  assert.ok(await page.getByLabel("Python", { exact: true }).isChecked());
  assert.equal(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme), "dark");
}

async function searches(page, requests) {
  assert.ok(!requests.some((it) => it.endsWith("search-index.js")));
  for (const [query, target] of [
    ["instancePoolsToUseCount", `${FLEET}#input-instance_pools_to_use_count`],
    ["assume_role_policy", "aws/iam/role.html#input-assume_role_policy"],
    ["aws_spot_fleet_request", FLEET],
    [
      "launch template VolumeSize",
      "aws/ec2/launch-template.html#type-launch_template_block_device_mapping_ebs-volume_size",
    ],
  ]) {
    await page.keyboard.press("/");
    await page.keyboard.type(query);
    await page.locator('.results [aria-selected="true"]').waitFor();
    await page.keyboard.press("Enter");
    await page.waitForURL((url) => url.href.endsWith(target));
  }
  assert.equal(await shown(page, ":target .name"), "volume_size");
}

async function followsAndOpensTypes(page) {
  await page.goto(address(FLEET));
  const row = page.locator("#input-launch_specifications");
  await row.locator("summary").click();
  await row.getByText("ebs_block_devices", { exact: true }).waitFor();
  await row.locator(".ty a:visible").first().click();
  assert.equal(await shown(page, ":target h3 a"), "SpotFleetRequestLaunchSpecificationArgs");
  const { y } = await page.locator(":target h3").boundingBox();
  assert.ok(y > 50 && y < 200, `the definition is at ${y}`);
}

async function fitsAPhone(page) {
  await page.setViewportSize({ width: 360, height: 740 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
}

async function hostileTextIsInert(page) {
  await page.goto(address("hostile/thing.html"));
  assert.match(await shown(page, ".lead"), /<script>window.ran = 1<\/script>/);
  await page
    .locator(".lead")
    .getByText(/run/)
    .last()
    .click({ position: { x: 1, y: 1 } });
  await page.keyboard.press("/");
  await page.keyboard.type("bxb");
  assert.equal(await shown(page, ".results code"), "<b>x</b>");
  const live = "body :is(script, img, iframe, [href^='javascript:']), .results b";
  assert.equal(await page.locator(live).count(), 0);
  assert.equal(await page.evaluate(() => window.ran), undefined);
}

async function worksWithoutScripts(page) {
  await page.goto(address(FLEET));
  assert.equal(await shown(page, "#input-target_capacity .name"), "targetCapacity");
  await page.getByLabel("Rust", { exact: true }).check();
  assert.equal(await shown(page, "#input-target_capacity .name"), "target_capacity");
}

async function main() {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = candidates.find(existsSync);
  assert.ok(executablePath, "there is no chromium on PATH; run `cargo xtask tools`");
  const browser = await chromium.launch({ executablePath, args: QUIET });
  const [requests, faults] = [[], []];
  const visit = async (options, steps) => {
    const context = await browser.newContext(options);
    context.setDefaultTimeout(120_000);
    context.on("request", (request) => requests.push(request.url()));
    context.on("weberror", (fault) => faults.push(fault.error().message));
    context.on("console", (message) => faults.push(message.text()));
    const page = await context.newPage();
    for (const step of steps) await step(page, requests);
    await context.close();
  };
  try {
    const permissions = ["clipboard-read", "clipboard-write"];
    await visit({ permissions }, [
      switchesLanguage,
      copiesOneLanguage,
      remembersSettings,
      searches,
      followsAndOpensTypes,
      fitsAPhone,
    ]);
    // Without the page's content policy, which would hide a fault in the sanitising.
    await visit({ bypassCSP: true }, [hostileTextIsInert]);
    await visit({ javaScriptEnabled: false }, [worksWithoutScripts]);
  } finally {
    await browser.close();
  }
  assert.deepEqual(faults, []);
  assert.deepEqual(
    requests.filter((it) => !it.startsWith("file:")),
    [],
  );
  console.log("all steps passed");
}

main();
