import { decodeText, type CodePage } from '../../../bytes/code-pages.js';

const CODE_PAGE_BY_LANGUAGE: Record<number, CodePage> = { 5: 1250, 128: 949, 129: 950, 130: 936, 131: 932 };

/** `chosen` serves translations that have no language id of their own, such as Russian. */
export function getLanguageCodePage(language: number, chosen?: CodePage): CodePage {
  return chosen ?? CODE_PAGE_BY_LANGUAGE[language] ?? 1252;
}

export function decodeLanguage(bytes: Uint8Array, language: number, chosen?: CodePage): string {
  return decodeText(bytes, getLanguageCodePage(language, chosen));
}

export function stripColourTags(text: string): string {
  return text.replace(/<c[^]{3}>|<\/c>/g, '');
}
