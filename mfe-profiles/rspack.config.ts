import type { BuildOptions } from "@watchpost/build/part";
import { publicScreensOf, remoteConfig, screensOf, type Remote } from "@watchpost/build/remote-config";

const remote: Remote = {
  folder: import.meta.dirname,
  screens: [
    ...publicScreensOf("entry/sign-in", { "/sign-in": "Sign in" }, ["next"]),
    ...publicScreensOf("entry/sign-up", { "/sign-up": "Create an account" }, ["next"]),
    ...screensOf("entry/confirm", { "/account/confirm": "Confirm your address" }),
    ...screensOf("entry/reset", { "/account/reset": "Reset your password" }),
    ...screensOf("entry/invitation", { "/account/invitation": "Invitation" }),
    ...screensOf("entry/alert-link", { "/account/unsubscribe": "Unsubscribe", "/account/alerts": "Alerts" }),
    ...screensOf("account/account", { "/account": "Your account" }),
    ...screensOf("dashboard/dashboard", { "/dashboard": "Security Dashboard" }),
    ...screensOf("client/client", { "/clients/:clientId": "Client" }),
    ...screensOf("profile/profile", {
      "/website-profile": "Website profile",
      "/email-profile": "Email profile",
      "/phone-profile": "Phone profile",
      "/phone-protection-success": "Phone profile",
      "/profile/phone/:number": "Phone profile",
      "/profile/social/:handle": "Social media profile",
      "/social-media-handle-profile": "Social media profile",
    }),
    ...screensOf("fixes/fixes", {
      "/fix-issues": "Fix Issues",
      "/website-fixing-process": "Fix Issues",
      "/email-fixing-process": "Fix Issues",
      "/phone-fixing-process": "Fix Issues",
    }),
    ...screensOf("activation/activation", { "/protection-activation": "Activation" }),
    ...publicScreensOf("public/verify", { "/verify/:certificateId": "Verify a certificate" }),
    ...publicScreensOf("public/status", { "/status/:statusId": "Status" }),
    ...publicScreensOf("public/shared", { "/shared/:token": "Security report" }),
  ],
};

export default (options?: BuildOptions): ReturnType<typeof remoteConfig> => remoteConfig(remote, options);
