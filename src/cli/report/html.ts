import {
  type Block,
  filled,
  inlinesOf,
  type Matrix,
  paragraph,
  type Section,
  type Text,
  wordsIn,
} from './document.js';
import { type Html, html } from './markup.js';
import { STYLE } from './style.js';

/** A whole page in one file. Its policy forbids every script and request, in case some text were ever let through. */
export function writeHtml(document: Section): string[] {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${wordsIn(document.title ?? 'harn')}</title>
<style>${{ markup: STYLE + stylesOf(document.blocks) }}</style>
</head>
<body>
<main>
${sectionHtml(document, 1)}</main>
</body>
</html>`.markup.split('\n');
}

const stylesOf = (blocks: Block[]): string =>
  blocks
    .map((block) =>
      block.type === 'figure' ? block.style : block.type === 'section' ? stylesOf(block.blocks) : '',
    )
    .join('');

function sectionHtml({ title, summary = '', blocks }: Section, level: number): Html {
  const below = title === undefined ? level : Math.min(level + 1, 6);
  const body = filled([paragraph(summary), ...blocks]).map((block) => html`${blockHtml(block, below)}\n`);
  return html`${title !== undefined && html`<h${level}>${inline(title)}</h${level}>\n`}${body}`;
}

function blockHtml(block: Block, level: number): Html {
  switch (block.type) {
    case 'section':
      return sectionHtml(block, level);
    case 'paragraph':
      return html`<p>${inline(block.text)}</p>`;
    case 'list':
      return html`<ul>${block.items.map(({ text, blocks = [] }) => html`<li>${inline(text)}${sectionHtml({ blocks }, level)}</li>\n`)}</ul>`;
    case 'facts':
      return html`<dl>${block.rows.map(([name, value]) => html`<dt>${name}</dt><dd>${inline(value)}</dd>\n`)}</dl>`;
    case 'table':
      return html`<table><tr>${block.head.map((name) => html`<th scope="col">${name}</th>`)}</tr>
${block.rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${inline(cell)}</td>`)}</tr>\n`)}</table>`;
    case 'matrix':
      return matrixHtml(block);
    case 'code':
      return html`<pre class="boxed">${block.text}</pre>`;
    case 'figure':
      return block.html;
  }
}

function matrixHtml({ corner, columns, rows, legend }: Matrix): Html {
  const head = columns.map(
    ({ name, note }) => html`<th scope="col" title="${note}"><span>${name}</span></th>`,
  );
  const body = rows.map(({ name, cells }) => {
    const marks = cells.map(({ mark, tone, note }) => html`<td class="${tone}" title="${note}">${mark}</td>`);
    return html`<tr><th scope="row" title="${name}">${name}</th>${marks}</tr>\n`;
  });
  return html`<div class="matrix" role="region" aria-label="${corner} matrix" tabindex="0">
<table><thead><tr><th scope="col">${corner}</th>${head}</tr></thead>
<tbody>${body}</tbody></table></div>
<p class="dim">${legend}</p>`;
}

const inline = (text: Text): Html[] =>
  inlinesOf(text).map(({ text, tone, as, link }) => {
    if (link !== undefined) return html`<a href="#${link}">${text}</a>`;
    if (as === 'code') return html`<code>${text}</code>`;
    return tone ? html`<span class="${as && 'status '}${tone}">${text}</span>` : html`${text}`;
  });
