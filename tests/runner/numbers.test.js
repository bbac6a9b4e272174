import assert from "node:assert/strict";
import { test } from "node:test";
import { readings } from "../../static/runner/questions/numbers.js";
import { seeded } from "./support.js";

const CLEAR = {
  12: 12,
  " 007 ": 7,
  "-3": -3,
  "− 3": -3,
  "+4": 4,
  "-0": 0,
  "1,5": 1.5,
  ".5": 0.5,
  "5.": 5,
  "0,125": 0.125,
  "1234,567": 1234.567,
  "1.2000": 1.2,
  "1 200": 1200,
  "1\u202f200,5": 1200.5,
  "1’200.50": 1200.5,
  "1.200,50": 1200.5,
  "1,200.50": 1200.5,
  "1,200,000": 1_200_000,
  "12,34,567": 1_234_567,
  "١٢٫٥": 12.5,
  "١٫٢٠٠": 1.2,
  "١٬٢٠٠": 1200,
  "\u200f۴۲": 42,
  "१२३": 123,
  "１２．５": 12.5,
};

for (const [text, value] of Object.entries(CLEAR)) {
  test(`${text} is ${value}`, () => assert.deepEqual(readings(text), [value]));
}

test("one mark before three digits can be either", () => {
  assert.deepEqual(readings("1,200"), [1200, 1.2]);
  assert.deepEqual(readings("1.200"), [1200, 1.2]);
  assert.deepEqual(readings("-25.000"), [-25_000, -25]);
});

test("what is no number has no reading", () => {
  const texts = [
    "",
    "-",
    ".",
    "abc",
    "1e3",
    "0x10",
    "1 2",
    "1,2,3",
    "1.200.50",
    "12 cm",
    "3-5",
    "½",
    "10²",
    "5%",
  ];
  for (const text of [...texts, "1,200 000", "9".repeat(16)]) assert.deepEqual(readings(text), [], text);
});

test("a number as any locale writes it is among its readings", () => {
  const random = seeded(1);
  const locales = "en de fr de-CH es pt-BR hi hi-u-nu-deva bn mr ar-EG ar-MA fa he th-u-nu-thai my ne sv ru";
  for (const locale of locales.split(" ")) {
    const { format } = new Intl.NumberFormat(locale, { maximumFractionDigits: 4 });
    for (let round = 0; round < 200; round++) {
      const value = Number(((random() - 0.3) * 10 ** (8 * random())).toFixed(Math.floor(5 * random()))) + 0;
      assert.ok(readings(format(value)).includes(value), `${locale}: ${format(value)}`);
    }
  }
});
