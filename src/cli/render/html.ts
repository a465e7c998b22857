import { plain } from '../../text/plain.js';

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

const STYLE = `
:root { color-scheme: light dark; --page: #fff; --text: #1c2128; --dim: #59636e; --line: #d5dae0;
  --good: #17692f; --good-fill: #dff5e4; --warn: #7a5200; --warn-fill: #fdf0c4; --bad: #b3171f; --bad-fill: #ffdedb; }
@media (prefers-color-scheme: dark) {
  :root { --page: #12161c; --text: #e4e9ef; --dim: #9aa4b0; --line: #343c46;
    --good: #77d98d; --good-fill: #15301d; --warn: #ecc35b; --warn-fill: #3a2e0d; --bad: #ffa49c; --bad-fill: #531a1c; }
}
body { max-width: 72rem; margin: 0 auto; padding: 1.5rem 1rem 3rem; background: var(--page); color: var(--text);
  font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: break-word; }
h1 { font-size: 1.5rem; line-height: 1.25; margin: 0; }
h2 { font-size: 1.15rem; margin: 2rem 0 0.5rem; }
.dim { color: var(--dim); }
`;

/** A whole page in one file. Its policy forbids every script and request, in case some text were ever let through. */
export function page(title: string, style: string, body: Html): string[] {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${{ markup: STYLE + style }}</style>
</head>
<body>
<main>
<h1>${title}</h1>
${body}
</main>
</body>
</html>`.markup.split('\n');
}
