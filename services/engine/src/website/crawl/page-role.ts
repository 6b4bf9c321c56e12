import type { PageRole } from "@watchpost/contracts/scanned-page";
import { listAddressParts, toPlainWords } from "./page-links.ts";

/** English, German, French, Spanish, Italian, Portuguese, Dutch, Polish, Nordic, Czech, Turkish, Russian and Japanese. */
const NAMES: [role: PageRole, names: string][] = [
  [
    "basket",
    "(?:view |shopping |my |your |mon |mi )?(?:cart|basket|bag|trolley|panier|carrito|cesta)|warenkorb|einkaufswagen|carrello|carrinho|winkelwagen|winkelmand(?:je)?|koszyk|varukorg|kurv|handlekurv|kosik|sepet(?:im)?|корзина|カート",
  ],
  [
    "checkout",
    "(?:proceed to |go to |secure |one ?step ?)?check ?outs?|order|order opc|pay|pay now|payment|donate|(?:zur )?kasse|bestellung|commande|commander|paiement|finalizar compra|pedido|pago|cassa|pagamento|afrekenen|zamowienie|kassa|pokladna|odeme|оформление заказа",
  ],
  [
    "sign-in",
    "(?:wp |customer |member |user )?(?:log|sign) ?(?:in|on)|authentication|auth|anmeld(?:en|ung)|einloggen|connexion|se connecter|iniciar sesion|acceder|accedi|entrar|inloggen|logowanie|zaloguj(?: sie)?|logga in|log ind|prihlaseni|giris|вход|войти|ログイン",
  ],
  [
    "account",
    "(?:my |your |customer |mein |mon |mi |il mio |minha |mijn |moje |mitt )?(?:account|konto|compte|cuenta|conta)|myaccount|kundenkonto|register|sign ?up|hesabim|личныи кабинет|личный кабинет|マイページ",
  ],
  [
    "contact",
    "contact(?:s| us|us| form|ez nous|o|a|ar|anos|enos)?|get in touch|nous contacter|kontakt(?:formular|a oss|y)?|contatti|contattaci|contato|iletisim|контакты|お問い合わせ",
  ],
];
const ROLES = NAMES.map(([role, names]) => ({ role, pattern: new RegExp(`^(?:${names})(?: \\d+)?$`) }));

/** What a page is for, by its address or else by the words of a link to it. The last part of an address says most. */
export function guessPageRole(url: URL, label = ""): PageRole {
  const names = [...listAddressParts(url).toReversed(), toPlainWords(label)];
  return names.flatMap((name) => ROLES.filter(({ pattern }) => pattern.test(name)))[0]?.role ?? "other";
}
