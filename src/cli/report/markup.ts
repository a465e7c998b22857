import { plain } from '../../base/text/plain.js';

/** Markup that `html` made. Any other value in a template is text. */
export interface Html {
  markup: string;
}

type Content = Html | string | number | false | undefined | readonly Content[];

/** A template whose values are escaped, in an element or in a quoted attribute. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return { markup: String.raw({ raw: parts }, ...values.map(toMarkup)) };
}

function toMarkup(content: Content): string {
  if (content === false || content === undefined) return '';
  if (typeof content !== 'object')
    return plain(String(content)).replace(/[&<>"']/g, (symbol) => `&#${symbol.charCodeAt(0)};`);
  return 'markup' in content ? content.markup : content.map(toMarkup).join('');
}
