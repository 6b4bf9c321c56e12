// The process that `withShops` starts. It prints the lab's settings as one line of JSON.
import { credentialsFor } from "@watchpost/lab/certificates";
import { startLab } from "@watchpost/lab/lab";
import { shopSite } from "./shops.ts";

const [count = 0, delayMs] = process.argv.slice(2).map(Number);
const lab = await startLab({ delayMs });
for (let number = 0; number < count; number++) {
  const site = shopSite(number);
  lab.add(site);
  // A real site has its certificates before anyone visits.
  for (const host of [site.domain, `www.${site.domain}`])
    await credentialsFor({ trusted: lab.authority, stranger: lab.authority }, host);
}
const forgetting = setInterval(() => lab.requests.splice(0), 1000);
console.log(JSON.stringify(lab.settings));
process.on("SIGTERM", () => {
  clearInterval(forgetting);
  void lab.close();
});
