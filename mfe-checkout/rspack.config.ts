import type { BuildOptions } from "@watchpost/build/part";
import { publicScreensOf, remoteConfig, screensOf, type Remote } from "@watchpost/build/remote-config";

const remote: Remote = {
  folder: import.meta.dirname,
  screens: [
    ...publicScreensOf(
      "plans/plans",
      {
        "/website-protection-plans": "Website Protection Plans",
        "/email-protection-plans": "Email Protection Plans",
        "/email-security-plans": "Email Protection Plans",
        "/phone-protection-plans": "Phone Protection Plans",
        "/phone-protection": "Phone Protection Plans",
        "/advanced-phone-protection-plans": "Advanced Phone Protection Plans",
        "/social-media-protection-plans": "Social Media Protection Plans",
      },
      ["email", "phone", "handle"],
    ),
    ...screensOf("result/result", {
      "/payment-success": "Your payment",
      "/payment-cancelled": "Your payment",
      "/phone-payment-success": "Your payment",
      "/email-protection-success": "Your payment",
      "/email-protection-failed": "Your payment",
    }),
    ...publicScreensOf("sales/sales", { "/contact-sales": "Contact Sales" }),
  ],
  navigation: [
    { label: "Plans", path: "/website-protection-plans", place: "header" },
    { label: "Contact Sales", path: "/contact-sales", place: "footer" },
  ],
};

export default (options?: BuildOptions): ReturnType<typeof remoteConfig> => remoteConfig(remote, options);
