/** The shell's own screens. Its build reads this list too, and finds each one's files by its chunk's name. */
export const LEGAL_SCREENS = [
  {
    path: "/terms-conditions",
    title: "Terms and Conditions",
    module: "terms",
    load: () => import(/* webpackChunkName: "terms" */ "./terms.tsx"),
  },
  {
    path: "/privacy-policy",
    title: "Privacy Policy",
    module: "privacy",
    load: () => import(/* webpackChunkName: "privacy" */ "./privacy.tsx"),
  },
  {
    path: "/data-protection",
    title: "Data Protection",
    module: "data-protection",
    load: () => import(/* webpackChunkName: "data-protection" */ "./data-protection.tsx"),
  },
];
