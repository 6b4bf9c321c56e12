import { createHash } from "node:crypto";
import { useDeployment } from "./support/deployment.ts";
import { personAt } from "./support/person.ts";

const deployment = useDeployment({ reusesServers: false });

const FRAME = '<b>{{site.productName}}</b>{{#headerLinks}}<a href="{{path}}">{{label}}</a>{{/headerLinks}}{{{screen}}}';
const STYLES = 'p{background:url(dot.png)}a{background:url("/own.png");content:"</style>"}';

async function start({ screen = "<p>Kept {{site.reportHours}} hours</p>", links = [], hasFrame = true } = {}) {
  const prerendered = { file: "shop.mustache", links, reads: ["/api/v1/shops/:id"], unlessQuery: ["view"] };
  const builds = await Promise.all([
    deployment.build("shell", {
      texts: { "frame.mustache": FRAME },
      more: hasFrame && { frame: { file: "frame.mustache", links: [], reads: [] } },
    }),
    deployment.build("mfe-shop", {
      texts: { "shop.mustache": screen, "shop.css": STYLES },
      more: {
        screens: [{ path: "/shop/:id", title: "Shop", module: "shop", preload: ["shop.css"], prerendered }],
        navigation: [
          { label: "<Shop>", path: "/shop/1", place: "header" },
          { label: "Gone", path: "/gone", place: "header" },
        ],
      },
    }),
  ]);
  return deployment.start({ builds, worker: false, settings: { PRODUCT_NAME: "Look & <Out>" } });
}

const readRoot = async (reply) => /<div id="root"[^>]*>(.*)<\/div>/.exec(await reply.text())[1];

test("a visitor's page is the release's template with this deployment's facts, as text, and its live links", async () => {
  const bff = await start();
  expect(await readRoot(await bff.get("/shop/7?utm_source=mail"))).toBe(
    '<b>Look &amp; &lt;Out&gt;</b><a href="&#x2F;shop&#x2F;1">&lt;Shop&gt;</a><p>Kept 24 hours</p>',
  );
});

test("its styles are inline under their hash, and its data is asked for with the address's own parameter", async () => {
  const bff = await start();
  const reply = await bff.get("/shop/a%3E%0D%0Ab");
  const [, styles] = /<style data-prerendered>(.*?)<\/style>/.exec(await reply.text());
  expect(styles).toBe(
    'p{background:url(/static/mfe-shop/1.0.0/dot.png)}a{background:url("/own.png");content:"<\\/style>"}',
  );
  expect(reply.headers.get("content-security-policy")).toContain(createHash("sha256").update(styles).digest("base64"));
  expect(reply.headers.get("link")).toBe("</api/v1/shops/a%3E%0D%0Ab>; rel=preload; as=fetch; crossorigin");
});

test("the browser draws the page itself for an account, and for a query that would change it", async () => {
  const bff = await start({ links: ["/shop/2?from=here"] });
  const member = await personAt(bff, deployment.lab).join();
  expect(await readRoot(await bff.get("/shop/7"))).toContain("Kept");
  expect(await readRoot(await bff.get("/shop/7", member.headers()))).toBe("");
  expect(await readRoot(await bff.get("/shop/7?view=list"))).toBe("");
});

test.each([
  ["a link to a route that is not live", { links: ["/gone"] }],
  ["a broken template", { screen: "{{#open}}" }],
  ["a shell with no frame", { hasFrame: false }],
])("with %s, the page is served for the browser to draw", async (_fault, options) => {
  const reply = await (await start(options)).get("/shop/7");
  expect(reply.status).toBe(200);
  expect(await readRoot(reply)).toBe("");
});

test("the scan form is refused from another site, and starts only a quick scan", async () => {
  const bff = await deployment.start({ worker: false });
  const send = (origin) =>
    fetch(`${bff.url}/api/v1/scan-form`, {
      method: "POST",
      headers: { origin },
      body: new URLSearchParams({ kind: "auto", target: "shop.test", depth: "owner" }),
      redirect: "manual",
    });
  expect((await send("https://other.test")).status).toBe(403);
  const reply = await send(bff.url);
  expect(reply.status).toBe(303);
  const scan = await bff.read(reply.headers.get("location").replace("/report/", ""));
  expect(scan).toMatchObject({ state: "queued", target: "https://shop.test/" });
  expect(scan).not.toHaveProperty("depth");
});
