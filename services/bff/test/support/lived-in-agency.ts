import { dmarcXml } from "@watchpost/lab/mail/report-files";
import { DAY, MINUTE } from "./watching.ts";

async function uploadMailReport({ buyer, shop, lab }, domain) {
  const challenge = await buyer.challenge("email", domain);
  lab.zone.set(`_watchpost.${domain}`, "TXT", [challenge.snippets[0].value]);
  await buyer.finish(challenge);
  await buyer.post("/assets", { kind: "email", targets: [domain] });
  const { id } = (await buyer.get("/assets?kind=email")).assets.find(({ target }) => target === domain);
  const head = { domain, reporter: "Inbox", id: "1", begin: new Date(Date.now() - DAY) };
  const body = dmarcXml(head, [{ ip: "198.51.100.10", count: 17, spf: `${domain} pass` }]);
  const headers = { ...buyer.headers(), "content-type": "application/octet-stream" };
  await fetch(`${shop.bff.url}/api/v1/assets/${id}/mail-reports`, { method: "POST", headers, body });
  return `/assets/${id}/mail-reports`;
}

async function reportBlockedPicture({ buyer, shop }, sitePath, domain) {
  await buyer.call("PUT", `${sitePath}/csp`);
  const { pathname } = new URL((await buyer.get(`${sitePath}/csp`)).setup.endpoint);
  const report = {
    "document-uri": `https://${domain}/`,
    "effective-directive": "img-src",
    "blocked-uri": "https://pictures.test/a.png",
    "original-policy": "default-src 'self'",
  };
  await fetch(shop.bff.url + pathname, { method: "POST", body: JSON.stringify({ "csp-report": report }) });
}

/** Does what an agency does for a site that is watched and proven, and gives the paths that show it. */
export async function lookAfterClient(world, siteId, domain) {
  const { buyer } = world;
  const sitePath = `/assets/${siteId}`;
  await buyer.put(sitePath, { label: "The mill" });
  const clientPath = `/clients/${(await buyer.get("/clients")).clients[0].id}`;
  await buyer.post(`${clientPath}/contacts`, { email: "manager@mill.test" });
  await buyer.put("/branding", { name: "Lantern Studio", colour: "#7a1fa2" });
  await buyer.put(`${clientPath}/reports`, { day: 1, note: "We moved you to a new host." });
  const scope = { type: "assets", assetIds: [siteId] };
  const statusPage = await buyer.post("/status-pages", { title: "The mill", scope, timeZone: "Europe/London" });
  await buyer.post("/workspace/keys", { name: "Deploys", role: "member" });

  world.setSite(domain, { pages: { "/": { status: 503 } } });
  await world.turn(MINUTE);
  world.setSite(domain, { certificateLog: { certificates: [{ names: [`old.${domain}`] }] } });
  await world.turn(MINUTE);
  await buyer.post(`${sitePath}/hosts/looks`);
  await reportBlockedPicture(world, sitePath, domain);
  const mailReports = await uploadMailReport(world, domain);
  return {
    visitor: [`/status/${statusPage.id}`],
    buyer: [
      [clientPath, `${clientPath}/reports`, "/branding", "/status-pages", "/portfolio", mailReports],
      ["uptime", "hosts", "csp", "scripts"].map((part) => `${sitePath}/${part}`),
    ].flat(),
  };
}
