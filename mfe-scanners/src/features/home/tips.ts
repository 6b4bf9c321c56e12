export const TIPS = [
  {
    title: "Protect your e-mail first",
    text: "Whoever can read it can reset every other password. Give it two-step sign-in today.",
  },
  {
    title: "Use each password once",
    text: "A password manager remembers them all, so a leak at one site opens no other.",
  },
  {
    title: "Let updates install themselves",
    text: "Once a flaw in a plug-in is public, programs start searching the web for sites that still have it.",
  },
  {
    title: "Try restoring a backup",
    text: "Keep a copy away from your host, and restore it once, before the day that you need it.",
  },
  {
    title: "Renew your domain automatically",
    text: "Check that the card and the contact address at your registrar are still current.",
  },
  {
    title: "Ring before you pay",
    text: "If a message changes someone's bank details, check on a number that you already had.",
  },
  {
    title: "Close old accounts",
    text: "When staff or an agency move on, remove their access to your site, hosting and DNS.",
  },
  {
    title: "Remove what you do not use",
    text: "Each plug-in and tracking script is someone else's code running on your site.",
  },
  {
    title: "Give everyone their own sign-in",
    text: "You can then see who changed what, and remove one person without locking out the rest.",
  },
  {
    title: "Scan again after a change",
    text: "A new theme, host or CDN can quietly drop the headers that you set before.",
  },
];
