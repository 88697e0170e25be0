import type { Options } from "../ui/fields.tsx";

/** The code pages that old records and RenLib's libraries are found in. */
export const CODE_PAGES: Options<string> = [
  ["gbk", "Chinese, simplified (GBK)"],
  ["big5", "Chinese, traditional (Big5)"],
  ["shift_jis", "Japanese (Shift JIS)"],
  ["euc-kr", "Korean (EUC-KR)"],
  ["windows-1251", "Cyrillic (Windows-1251)"],
  ["windows-1250", "Central European (Windows-1250)"],
  ["windows-1257", "Baltic (Windows-1257)"],
  ["windows-1252", "Western (Windows-1252)"],
];
