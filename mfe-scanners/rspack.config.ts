import type { BuildOptions } from "@watchpost/build/part";
import { publicScreensOf, remoteConfig, type Remote } from "@watchpost/build/remote-config";

const remote: Remote = {
  folder: import.meta.dirname,
  screens: [
    ...publicScreensOf("home/home", { "/": "Free security report" }),
    ...publicScreensOf("scanners/scanners", { "/scan": "Security Scanners" }),
    ...publicScreensOf("scanners/website", { "/website-scan": "Website Scanner" }, ["url"]),
    ...publicScreensOf(
      "scanners/personal",
      {
        "/email-scan": "Email Scanner",
        "/phone-scan": "Phone Scanner",
        "/phone-scanner": "Phone Scanner",
        "/social-media-scan": "Social Media Scanner",
        "/social-media-handle-scan": "Social Media Scanner",
      },
      ["email", "phone", "handle"],
    ),
    ...publicScreensOf("scanners/unified", { "/unified-scan": "Universal Scanner" }),
    ...publicScreensOf("report/report", { "/report/:id": "Security report" }),
    ...publicScreensOf("about/about", { "/about-our-scanner": "About our scanner" }),
  ],
  navigation: [
    { label: "Scanners", path: "/scan", place: "header" },
    { label: "About our scanner", path: "/about-our-scanner", place: "footer" },
  ],
};

export default (options?: BuildOptions): ReturnType<typeof remoteConfig> => remoteConfig(remote, options);
