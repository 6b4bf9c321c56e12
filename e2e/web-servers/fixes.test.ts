// Needs Debian's builds: apt-get install nginx apache2-bin
import { once } from "node:events";
import { chmod, mkdir, writeFile } from "node:fs/promises";
import net from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { listen } from "@watchpost/lab/listen";
import { page } from "@watchpost/lab/site";
import { launch, useWatchpost } from "../../services/cli/test/support/watchpost.ts";
import { SERVERS } from "./configurations.ts";

const world = useWatchpost();
const ROWS = ["csp", "xss", "security-headers", "http-https", "directory"];
const statusesIn = ({ checks }) => ROWS.map((id) => checks.find((check) => check.id === id).status);

async function freePorts() {
  const held = await Promise.all([listen(net.createServer()), listen(net.createServer())]);
  await Promise.all(held.map(({ close }) => close()));
  return held.map(({ port }) => port);
}

async function accepts(port) {
  const socket = net.connect(port, "127.0.0.1");
  return once(socket, "connect").then(
    () => Boolean(socket.destroy()),
    () => false,
  );
}

async function scanWith(server, pasted) {
  const { folder } = world;
  const ports = await freePorts();
  await writeFile(join(folder, "conf"), server.configuration({ folder, ports, ...pasted }));
  const { child, ended } = launch(server.command(join(folder, "conf")));
  try {
    while (!(await accepts(ports[1]))) {
      if (child.exitCode !== null) throw new Error((await ended).stderr);
      await sleep(50);
    }
    const { stdout } = await world.run(["scan", "website", "--json", "served.test"], {
      SCAN_PORT_MAP: `80:${ports[0]},443:${ports[1]}`,
    });
    return JSON.parse(stdout);
  } finally {
    child.kill();
    await ended;
  }
}

beforeAll(async () => {
  world.lab.add({ domain: "served.test" });
  const { key, cert } = await world.lab.authority.issue("served.test", 80);
  const files = {
    key,
    cert,
    "site/index.html": page('<img src="/media/a.png"><script>document.title = "$x"</script>'),
    "site/media/a.png": "",
  };
  await chmod(world.folder, 0o755);
  await mkdir(join(world.folder, "site/media"), { recursive: true });
  await Promise.all(Object.entries(files).map(([name, text]) => writeFile(join(world.folder, name), text)));
});

test.each(Object.keys(SERVERS))(
  "a bare %s fails, and passes with its report's own snippets pasted in",
  async (name) => {
    const server = SERVERS[name];
    const bare = await scanWith(server, { plain: "", secure: "", listing: server.listing });
    expect(statusesIn(bare)).toEqual(["fail", "warn", "fail", "fail", "fail"]);

    const snippetsOf = (...ids) =>
      bare.checks
        .filter(({ id }) => ids.includes(id))
        .flatMap(({ fix }) => fix.steps.flatMap(({ snippets = [] }) => snippets))
        .flatMap(({ format, value }) => (format === name ? [value] : []))
        .join("\n");
    const fixed = await scanWith(server, {
      plain: snippetsOf("http-https"),
      secure: snippetsOf("csp", "xss", "security-headers"),
      listing: snippetsOf("directory"),
    });
    expect([fixed.grade, ...statusesIn(fixed)]).toEqual(["A+", "pass", "pass", "pass", "pass", "pass"]);
  },
);
