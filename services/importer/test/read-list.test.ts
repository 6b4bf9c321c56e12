import { utils, write } from "@e965/xlsx";
import { DEFAULT_TARGET_LIMITS } from "@watchpost/contracts/target/target";
import * as fc from "fast-check";
import { importList } from "../src/import-list.ts";
import { importEnvironment, readImportLimits } from "../src/limits.ts";
import { readList } from "../src/read-list.ts";

const LIMITS = readImportLimits(importEnvironment.parse({}));
const createJob = (kind, content, { name = "list.txt", ...limits } = {}) => ({
  bytes: Buffer.from(content),
  name,
  kind,
  limits: { ...LIMITS, ...limits },
  targetLimits: DEFAULT_TARGET_LIMITS,
});
const read = (...args) => readList(createJob(...args));
const found = async (...args) =>
  (await read(...args)).entries.map((entry) => (entry.ok ? entry.value.target : `row ${entry.row}: ${entry.input}`));

function workbook(sheets, bookType = "xlsx") {
  const book = utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) utils.book_append_sheet(book, utils.aoa_to_sheet(rows), name);
  return write(book, { type: "buffer", bookType, compression: true });
}

/** An archive whose directory says that each file unpacks to one byte. */
function understated(zip) {
  const copy = Buffer.from(zip);
  for (let at = 0; (at = copy.indexOf("504b0102", at + 1, "hex")) > 0;) copy.writeUInt32LE(1, at + 24);
  return copy;
}

describe("a workbook with far more rows than the limit", () => {
  const column = (cell) => Array.from({ length: 1000 }, (_, at) => [cell(at)]);

  test("is refused when they are its targets", async () => {
    const book = workbook({ Sites: column((at) => `shop${at}.example`) });
    await expect(read("website", book, { rows: 3 })).rejects.toThrow("limit of 3 targets");
  });

  test.each(["xlsx", "ods"])("is refused beside a small sheet of notes, as .%s", async (bookType) => {
    const book = workbook({ Notes: [["Ask Jo"]], Sites: column((at) => `shop${at}.example`) }, bookType);
    await expect(read("website", book, { rows: 3 })).rejects.toThrow("limit of 3 targets");
  });

  test("is read when they are only formulas that give nothing", async () => {
    const book = workbook({ Sites: column((at) => (at === 0 ? "bakery.example" : { t: "s", v: "", f: 'IF(1,"")' })) });
    expect(await found("website", book, { rows: 3 })).toEqual(["https://bakery.example/"]);
  });

  test("is read to its last row when they are on another sheet", async () => {
    const sites = Object.assign([["bakery.example"]], { 900: ["garage.example"] });
    const book = workbook({ Sales: column((at) => `Order ${at}`), Sites: sites });
    expect(await found("website", book, { rows: 3 })).toEqual(["https://bakery.example/", "https://garage.example/"]);
  });
});

test("a date cell that holds no date does not stop the rest being read", async () => {
  const sheet = utils.aoa_to_sheet(
    [
      ["Website", "Added"],
      ["bakery.example", new Date(0)],
    ],
    { cellDates: true },
  );
  const zip = write(utils.book_new(sheet), { type: "buffer", bookType: "xlsx", cellDates: true });
  const damaged = Buffer.from(
    zip.toString("latin1").replace(/(?<=<v>)19\d\d-[^<]*/, (date) => "x".repeat(date.length)),
    "latin1",
  );
  expect(damaged.includes("<v>xxx")).toBe(true);
  expect(await found("website", damaged)).toEqual(["https://bakery.example/"]);
});

const LISTS = {
  website: {
    heading: "Website",
    typed: ["Bakery.example", "https://florist.example/shop", "café.example"],
    clean: ["https://bakery.example/", "https://florist.example/shop", "https://xn--caf-dma.example/"],
  },
  email: {
    heading: "Email address",
    typed: ["Orders@bakery.example", "hello@florist.example", "tea@café.example"],
    clean: ["orders@bakery.example", "hello@florist.example", "tea@xn--caf-dma.example"],
  },
  phone: {
    heading: "Phone number",
    typed: ["07700 900123", "+44 113 496 0000", "(020) 7946 0018"],
    clean: ["+447700900123", "+441134960000", "+442079460018"],
  },
  social: { heading: "Handle", typed: ["@bakery", "florist", "x.com/garage"], clean: ["bakery", "florist", "garage"] },
};
const NAMES = ["Bakery", "Florist and Sons", "Café"];

const table = ({ heading, typed }) => [
  ["Shop", heading, "Since"],
  ...typed.map((one, at) => [NAMES[at], one, `2026-01-0${at + 1}`]),
];
const joined = (rows, separator = ",", ending = "\n") => rows.map((row) => row.join(separator)).join(ending) + ending;
const quoted = (rows) => rows.map((row) => row.map((cell) => `"${cell}"`));
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

const WAYS = {
  "one a line": ({ typed }) => typed.join("\n"),
  "one a line under a heading": ({ heading, typed }) => [heading, ...typed].join("\n"),
  "a title, a heading, comments and blank lines": ({ heading, typed }) =>
    `Our list for December 2026\n\n${heading}\n# checked, twice\n${typed.join("\n\n")}\n\n`,
  "padding, an invisible line and no last newline": ({ typed }) => `# Ours\n\n ${typed.join(" \n\u200b\n")}`,
  "commas on one line": ({ typed }) => typed.join(", "),
  "semicolons on one line": ({ typed }) => typed.join(";"),
  "a comma after each line": ({ typed }) => typed.map((one) => `${one},\n`).join(""),
  "mixed separators": ({ typed: [a, b, c] }) => `${a}; ${b}\n${c}`,
  "a table with commas": (list) => joined(table(list)),
  "a table with semicolons": (list) => joined(table(list), ";"),
  "a table with tabs": (list) => joined(table(list), "\t"),
  "a table with bars and padding": (list) => joined(table(list), " | "),
  "a table with no headings": (list) => joined(table(list).slice(1)),
  "every cell quoted": (list) => joined(quoted(table(list))),
  "quotes after spaces": (list) => joined(quoted(table(list)), ", "),
  "Excel's separator line": (list) => `sep=;\r\n${joined(table(list), ";", "\r\n")}`,
  "Windows line endings and a byte-order mark": (list) => `\ufeff${joined(table(list), ",", "\r\n")}`,
  "old Mac line endings": (list) => joined(table(list), ",", "\r"),
  "doubled carriage returns": (list) => joined(table(list), ",", "\r\r\n"),
  "UTF-16 with tabs": (list) => utf16(joined(table(list), "\t", "\r\n")),
  "big-endian UTF-16": (list) => utf16(joined(table(list))).swap16(),
  "UTF-16 with no mark": (list) => utf16(joined(table(list))).subarray(2),
  "big-endian UTF-16 with no mark": (list) =>
    utf16(joined(table(list)))
      .subarray(2)
      .swap16(),
  "Windows-1252": (list) => Buffer.from(joined(table(list)), "latin1"),
  "an upper-case heading": (list) => joined(table({ ...list, heading: list.heading.toUpperCase() })),
  "a heading in snake case": (list) => joined(table({ ...list, heading: list.heading.replace(" ", "_") })),
  "a heading in another language": (list) => joined(table({ ...list, heading: "Wie erreichbar" })),
  "titles and empty rows": (list) => `${list.heading} export,,\nMade 2026-12-01,,\n,,\n${joined(table(list))},,\n,,\n`,
  "a numbered first column": (list) => joined(table(list).map((row, at) => [at ? `#${1000 + at}` : "#", ...row])),
  "a cell over two lines": (list) => joined(table(list)).replace("Bakery,", '"Bakery,\nHigh Street",'),
  "a quote that is never closed": (list) => joined(table(list)).replace("Bakery,", '"Bakery,'),
  "two exports joined": (list) => joined([...table(list), ...table(list)]),
  ".xlsx": (list) => workbook({ List: table(list) }),
  ".xls": (list) => workbook({ List: table(list) }, "biff8"),
  ".ods": (list) => workbook({ List: table(list) }, "ods"),
  "an HTML table named .xls": (list) => workbook({ List: table(list) }, "html"),
  "Excel's old XML": (list) => workbook({ List: table(list) }, "xlml"),
  "a second sheet, with a margin and a title": (list) =>
    workbook({
      Notes: [["Read this first"]],
      List: [[], [null, "Our list"], [], ...table(list).map((row) => [null, ...row])],
    }),
};

describe.each(Object.entries(LISTS))("a list of the kind %s", (kind, list) => {
  test.each(Object.keys(WAYS))("reads like the clean one with %s", async (way) => {
    expect(await found(kind, WAYS[way](list))).toEqual(list.clean);
  });
});

test.each([
  ["its leading zero lost", "7700900123"],
  ["its plus lost", "447700900123"],
  ["a decimal point", "447700900123.0"],
  ["a decimal comma", "7700900123,00"],
  ["thousands marked", "7,700,900,123"],
  ["every digit in scientific form", "4.47700900123E+11"],
  ["Excel's apostrophe", "'07700900123"],
  ["a formula that keeps the zero", '="07700900123"'],
])("a number with %s is read", async (_, cell) => {
  expect(await found("phone", `Shop;Mobile\nBakery;${cell}`)).toEqual(["+447700900123"]);
});

test.each(["xlsx", "biff8"])("in %s, a number is read whole and a date is not a number", async (type) => {
  const rows = [
    [new Date("2026-01-02"), 447_700_900_123],
    [new Date("2026-01-03"), 1_134_960_000],
  ];
  expect(await found("phone", workbook({ List: rows }, type))).toEqual(["+447700900123", "+441134960000"]);
});

test.each([
  ["Mobile\n4.47E+11\n07700 900123", "4.47E+11"],
  ["Shop;Mobile\nBakery;4,47701E+11\nFlorist;07700 900123", "4,47701E+11"],
  [workbook({ List: [["Mobile"], [447_701_000_000], ["07700 900123"]] }), "447701000000"],
])("a ruined number is named and never guessed (%#)", async (content, input) => {
  expect((await read("phone", content)).entries).toMatchObject([
    { row: 2, input, ok: false, error: { message: expect.stringMatching(/rounded this number/) } },
    { row: 3, ok: true },
  ]);
});

test("a column that is all ruined is still the one that is reported", async () => {
  expect(await found("phone", "Bakery,4.47E+11\nFlorist,4.48E+11")).toEqual(["row 1: 4.47E+11", "row 2: 4.48E+11"]);
});

test("bad rows keep their place and the spreadsheet's number, and what is passed over is named", async () => {
  const text =
    'Shop,Email,Other email\n\n"A\nB",jo@gmail,x@a.example\nC,c@shop.example,\nD,,\nE,C@shop.example,\nF,#N/A,';
  expect(await read("email", text)).toEqual({
    clients: [],
    entries: [
      { row: 3, input: "jo@gmail", ok: false, error: expect.objectContaining({ suggestion: "jo@gmail.com" }) },
      { row: 4, input: "c@shop.example", ok: true, value: { kind: "email", target: "c@shop.example" } },
      { row: 7, input: "#N/A", ok: false, error: expect.objectContaining({ code: "invalid-target" }) },
    ],
    duplicates: 1,
    notes: [
      "Passed over as a title or heading: row 1.",
      "Nothing in column “Email”: row 5.",
      "Column “Email” was read. Column “Other email” also has targets, and was not.",
    ],
  });
});

test.each([
  ["website", "shop.example/a,b\nshop.example/?x=1;y=2", ["https://shop.example/a,b", "https://shop.example/?x=1;y=2"]],
  ["website", "a.example/?at=1,2\nb.example/?at=3,4", ["https://a.example/?at=1,2", "https://b.example/?at=3,4"]],
  ["website", "https://a.example/,https://b.example/", ["https://a.example/", "https://b.example/"]],
  ["website", "shop,co.uk\nb.example", ["row 1: shop,co.uk", "https://b.example/"]],
  ["website", "localhost\nb.example", ["row 1: localhost", "https://b.example/"]],
  ["website", "hello world", ["row 1: hello world"]],
  ["website", "File,Site\na.pdf,\nb.pdf,b.example\nc.pdf,", ["https://b.example/"]],
  ["email", '"Orders, Bakery" <o@a.example>\n"Sales, Garage" <s@b.example>', ["o@a.example", "s@b.example"]],
  ["email", "first,last@a.example\nb@b.example", ["row 1: first,last@a.example", "b@b.example"]],
  ["email", "a@a.example b@b.example", ["a@a.example", "b@b.example"]],
  [
    "email",
    "Shop,Email\nBakery,a@a.example; b@b.example\nGarage,c@c.example",
    ["a@a.example", "b@b.example", "c@c.example"],
  ],
  ["email", "Email\nnone\na@a.example", ["row 2: none", "a@a.example"]],
  ["phone", "Order number,Tel\n1134960001,07700 900123", ["+447700900123"]],
  ["phone", "07700 900123, junk, 07700 900124", ["+447700900123", "row 1: junk", "+447700900124"]],
  ["social", "social_bakery\nuser1\nflorist\nusername", ["social_bakery", "user1", "florist", "username"]],
  ["social", "@bakery\nx.com/bakery\n@Bakery", ["bakery", "bakery"]],
  [
    "auto",
    "Target\nshop.example\no@a.example\n7700900123\n@shop",
    ["https://shop.example/", "o@a.example", "+447700900123", "shop"],
  ],
])("%s: %j", async (kind, text, expected) => {
  expect(await found(kind, text)).toEqual(expected);
});

test.each([
  ["one short name in Windows-1252", Buffer.from("españa.example", "latin1")],
  ["UTF-8 whose first accent comes late", `${"# a note\n".repeat(40_000)}españa.example`],
])("%s is not taken for another alphabet", async (_, content) => {
  expect(await found("website", content)).toEqual(["https://xn--espaa-rta.example/"]);
});

test("a file's name settles whether a comma after a path starts a column", async () => {
  const text = "a.example/,Bakery\nb.example/,Florist";
  expect(await found("website", text, { name: "LIST.CSV" })).toEqual(["https://a.example/", "https://b.example/"]);
});

test.each(["handle,platform\n", "handle,platform\n,x\n,github"])(
  "no other words pass for handles in %j",
  async (text) => {
    await expect(read("social", text)).rejects.toThrow("has no targets");
  },
);

test("another sheet with targets is named", async () => {
  const { notes } = await read("website", workbook({ Old: [["a.example"]], New: [["b.example"], ["c.example"]] }));
  expect(notes).toEqual(["Sheet “New” was read. Sheet “Old” also has targets, and was not."]);
});

test("whatever the text, it is read or refused by name", async () => {
  const piece = fc.constantFrom(
    ",",
    ";",
    "\t",
    '"',
    "\n",
    "\r",
    " ",
    "#",
    "a.example",
    "o@a.example",
    "Email",
    "7700900123",
  );
  const texts = fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(""));
  await fc.assert(
    fc.asyncProperty(fc.constantFrom("auto", ...Object.keys(LISTS)), texts, async (kind, text) => {
      const outcome = await read(kind, text).then(
        ({ entries }) => entries.length > 0,
        ({ message }) => message,
      );
      expect(String(outcome)).toMatch(/^(?:true|The file has no targets in it\.)$/);
    }),
    { seed: 4, numRuns: 500 },
  );
});

const sites = (count) => Array.from({ length: count }, (_, at) => [`shop${at}.example`]);
const book = workbook({ List: [["Website"], ...sites(3)] });

describe("in a process of its own", () => {
  test("a list that is just inside its limits is read", async () => {
    expect((await importList(createJob("website", book, { rows: 3 }))).entries).toHaveLength(3);
  });

  test.each([
    ["an empty file", "", {}, /has no targets in it/],
    ["too many bytes", "a.example", { bytes: 8 }, /limit of 8 bytes\./],
    ["too little time", book, { ms: 1 }, /1 milliseconds to read/],
    ["too little memory", book, { memoryBytes: 1 }, /bytes of memory/],
  ])("%s is refused by name", async (_, content, limits, message) => {
    await expect(importList(createJob("website", content, limits))).rejects.toThrow(message);
  });
});

test.each([
  ["a picture", Buffer.from("89504e470d0a1a0a0000000d", "hex"), {}, /not a text file or a spreadsheet/],
  ["a photograph", Buffer.from("ffd8ffe000104a46494600010100000100010000", "hex"), {}, /not a text file/],
  ["a PDF", "%PDF-1.7\n", {}, /is a PDF/],
  ["rich text", "{\\rtf1 a.example}", {}, /is rich text/],
  ["half a workbook", book.subarray(0, 2000), {}, /may be damaged/],
  ["too many rows", joined(sites(1000)), { rows: 3 }, /limit of 3 targets/],
  ["too many on one line", sites(4).join(","), { rows: 3 }, /limit of 3 targets/],
  ["too many cells", book, { cells: 3 }, /limit of 3 filled cells/],
  ["too many cells in an .ods", workbook({ List: sites(4) }, "ods"), { cells: 3 }, /limit of 3 filled cells/],
  ["too much when unpacked", book, { unpackedBytes: 1000 }, /1,000 bytes once it is unpacked/],
  ["too much when unpacked, whatever it claims", understated(book), { unpackedBytes: 1000 }, /once it is unpacked/],
])("%s is refused by name", async (_, content, limits, message) => {
  await expect(read("website", content, limits)).rejects.toThrow(message);
});

test.each([
  ["domains alone", "mail.bakery.example\nwww.florist.example", ["mail.bakery.example", "florist.example"]],
  ["domains before addresses", "bakery.example\njo@florist.example", ["bakery.example", "jo@florist.example"]],
  ["both on one line", "jo@florist.example, bakery.example", ["jo@florist.example", "bakery.example"]],
  [
    "a table of domains",
    "Shop,Domain\nBakery,bakery.example\nFlorist,florist.example",
    ["bakery.example", "florist.example"],
  ],
  [
    "addresses beside websites",
    "a.example,jo@a.example\nb.example,\nc.example,al@c.example",
    ["jo@a.example", "al@c.example"],
  ],
  ["addresses beside dotted names", "Login,Contact\njo.bloggs,jo@a.example\nal.smith,", ["jo@a.example"]],
  ["an address that lost its @", "jo@a.example\nal.gmail.com", ["jo@a.example", "row 2: al.gmail.com"]],
])("a list of mail targets reads %s", async (_, text, targets) => {
  expect(await found("email", text, { name: "list.csv" })).toEqual(targets);
});
